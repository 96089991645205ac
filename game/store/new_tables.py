"""Inserts a table with its seats and first log row. `services/create_table.py` says who may."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common import codes, faces
from game.common.names import numbered
from game.models import FormerOwner, PastWinner, Seat, Table
from game.store import outbox
from game.store.change import Change
from game.store.log import insert
from game.store.seat_ownership import hand_over_promised, lock_user
from game.table.entries import Opened, Row, SeatKind, Settings
from game.table.reducer import replay
from game.table.state import TableState


@transaction.atomic
def insert_table(
    user_id: int, kinds: Sequence[SeatKind], settings: Settings, name: str = "", **columns: Any
) -> Table:
    """Make a table with its host in the first seat, under `name` or else their own."""
    host = lock_user(user_id)
    if name and not host.name:
        User.objects.filter(pk=user_id).update(name=name)
    first = Seat(
        kind="human", user_id=user_id, is_person=True, name=name or host.name, face=host.face
    )
    others = [Seat(kind=kind) for kind in kinds[1:]]
    return _open_table([first, *others], settings, host=0, **columns)[0]


def insert_without_a_host(
    users: Sequence[User], free_seats: int, settings: Settings, **columns: Any
) -> Table:
    """For the lobby and tournaments. Call it in a transaction that has locked the users."""
    seats: list[Seat] = []
    for user in users:
        name = user.name and numbered(user.name, [seat.name for seat in seats])
        face = faces.free_face(user.face, [seat.face for seat in seats])
        seats.append(Seat(kind="human", user=user, is_person=True, name=name, face=face))
    seats += [Seat(kind="human") for _ in range(free_seats)]
    return _open_table(seats, settings, host=None, run_by=settings.run_by, **columns)[0]


def insert_rematch(table_id: int, state: TableState, host: int) -> None:
    """Make the next table, with the same players. `host` is the seat that asked for it."""
    previous = Table.objects.get(pk=table_id)
    old_seats = list(previous.seats.all())
    asker = lock_user(old_seats[host].user_id)
    active = User.lock_active([seat.user_id for seat in old_seats if seat.user_id])
    seats = [_carried_over(seat, seat.number in state.tally_winners, active) for seat in old_seats]
    for seat in seats:
        if seat.user_id == asker.id:
            seat.next_user = None  # They are back, so nobody else gets their seat.
    if sum(seat.kind == "human" for seat in seats) > 1:
        # Add free seats to a table of friends, since someone new may have turned up.
        seats += [Seat(kind="human") for _ in range(state.settings.rules.most_players - len(seats))]
    games = previous.earlier_games + state.adds_to_tally
    lineage: dict[str, Any] = {
        "previous": previous,
        "first_id": previous.series,
        "earlier_games": games,
    }
    # Chat is loaded only where the revision is above 0, and a rematch shows the earlier chat.
    lineage |= {"club_id": previous.club_id, "revision": min(previous.revision, 1)}
    table, opened = _open_table(seats, replace(state.settings, known_deal=None), host, **lineage)
    _carry_claims(previous, seats)
    _carry_past_winners(
        previous, table, [s for s in old_seats if not seats[s.number].user_id], state
    )
    change = Change(table.pk, opened, TableState(), replay([opened]))
    hand_over_promised(change)
    outbox.record(change)


def _carry_claims(previous: Table, seats: list[Seat]) -> None:
    """Someone who lost a seat can take it back in that game and in the next."""
    claims = FormerOwner.objects.filter(seat__table=previous, from_last_game=False)
    numbered_claims = list(claims.values_list("seat__number", "user"))
    active = User.lock_active([user_id for _, user_id in numbered_claims])
    for number, user_id in numbered_claims:
        if seats[number].user_id and user_id in active:
            seats[number].former_owners.create(user_id=user_id, from_last_game=True)


def _carry_past_winners(
    previous: Table, table: Table, unseated: list[Seat], state: TableState
) -> None:
    """Keep in the tally those who had no seat before, and the people who have none now."""
    winners = list(previous.past_winners.all())
    for seat in unseated:
        wins = seat.earlier_wins + (seat.number in state.tally_winners and not seat.left)
        if wins and seat.user_id:
            winners.append(PastWinner.from_seat(seat, wins))
    lasting = User.lock_active([each.user_id for each in winners if each.user_id], or_banned=True)
    for winner in winners:
        if winner.user_id is None or winner.user_id in lasting:
            winner.pk, winner.table = None, table
            winner.save()


def _carried_over(seat: Seat, won: bool, active: Collection[int]) -> Seat:
    if seat.left:
        return Seat(kind=seat.kind, earlier_wins=int(won))
    wins = seat.earlier_wins + won
    if not seat.is_person:
        return Seat(kind=seat.kind, name=seat.name, face=seat.face, earlier_wins=wins)
    if seat.user_id not in active:
        return Seat(kind="human")
    kept = {
        "name": seat.name,
        "face": seat.face,
        "shares_device": seat.shares_device,
        "earlier_wins": wins,
        "read_line": seat.read_line,
    }
    owners = {"user_id": seat.user_id, "next_user_id": seat.next_user_id}
    return Seat(kind="human", is_person=True, **owners, **kept)


def _open_table(
    seats: list[Seat], settings: Settings, host: int | None, **others: Any
) -> tuple[Table, Row]:
    created, columns = False, {"scoring": settings.rules.scoring, "days": settings.days, **others}
    while not created:
        table, created = Table.objects.get_or_create(code=codes.new_code(), defaults=columns)
    for number, seat in enumerate(seats):
        seat.table, seat.number = table, number
        if seat.kind != "human" and not seat.name:
            in_use = [each.name for each in seats], [each.face for each in seats]
            seat.name, seat.face = faces.free_character(seat.kind, *in_use)
    Seat.objects.bulk_create(seats)
    kinds = msgspec.convert([seat.kind for seat in seats], tuple[SeatKind, ...])
    taken = tuple(seat.number for seat in seats if seat.user_id)
    opened = Row(1, Opened(kinds, taken, host, settings), at=timezone.now())
    insert(table.pk, opened, turn=None)
    return table, opened
