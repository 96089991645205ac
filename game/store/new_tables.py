"""Inserts a table with its seats and first log row. `services/create_table.py` says who may."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common import codes, faces, news
from game.common.names import numbered
from game.models import FormerOwner, PastWinner, Seat, Table
from game.store import load_table, outbox
from game.store.change import Change
from game.store.log import insert
from game.store.seat_ownership import hand_over_promised, lock_user
from game.store.topics import topics_of
from game.table.entries import Help, Kind, Opened, Row, SeatKind, Settings
from game.table.policy import POLICIES
from game.table.reducer import replay
from game.table.seat_owners import SeatOwners
from game.table.state import TableState


@transaction.atomic
def insert_table(
    user_ids: Sequence[int],
    kinds: Sequence[SeatKind],
    settings: Settings,
    kind: Kind = "own",
    name: str = "",
    characters: Mapping[int, tuple[str, str]] | None = None,
    **columns: Any,
) -> Table:
    """The users get the first seats, under `name` or else their own.

    `characters` has a name and a face, by seat, for computers that are not to get the next free.
    """
    seats = [Seat(kind=each) for each in kinds]
    for number, character in (characters or {}).items():
        seats[number].name, seats[number].face = character
    for seat, user in zip(seats, map(lock_user, user_ids), strict=False):
        if name and not user.name:
            User.objects.filter(pk=user.id).update(name=name)
        given = name or user.name
        seat.name = given and numbered(given, [each.name for each in seats])
        seat.face = faces.free_face(user.face, [each.face for each in seats])
        seat.user_id, seat.is_person = user.id, True
    host = 0 if POLICIES[kind].has_host else None
    opening = _open_table(seats, settings, host, kind, {}, **columns)
    outbox.record(opening)
    return opening.table.get()


def insert_rematch(table_id: int, state: TableState, host: int) -> None:
    """Make the next table, with the same players. `host` is the seat that asked for it."""
    previous = Table.objects.get(pk=table_id)
    old_seats = list(previous.seats.all())
    asker = lock_user(old_seats[host].user_id)
    active = User.lock_active([seat.user_id for seat in old_seats if seat.user_id])
    _, removed = load_table.members_and_removed(previous.club_id)
    welcome = active.keys() - removed
    seats = [_carried_over(seat, welcome) for seat in old_seats]
    for seat in seats:
        if seat.user_id == asker.id:
            seat.next_user = None  # They are back, so nobody else gets their seat.
    if sum(seat.kind == "human" for seat in seats) > 1:
        # Add free seats to a table of friends, since someone new may have turned up.
        seats += [Seat(kind="human") for _ in range(state.settings.rules.most_players - len(seats))]
    helped = {n: old.help for n, old in enumerate(state.seats) if old.help and seats[n].user_id}
    opening = _open_table(
        seats,
        replace(state.settings, known_deal=None),
        host,
        "club" if previous.club_id else "own",
        helped,
        previous=previous,
        first_id=previous.series,
        club_id=previous.club_id,
        games=previous.games,
        call_link=previous.call_link,
        # Chat is loaded only where the revision is above 0, and a rematch shows the earlier chat.
        revision=min(previous.revision, 1),
    )
    _carry_claims(previous, seats)
    unseated = [seat for seat in old_seats if not seats[seat.number].user_id]
    _carry_past_winners(previous, opening.table_id, unseated)
    hand_over_promised(opening)
    outbox.record_event(
        outbox.Event("rematch_opened", opening.table_id, opening.state, opening.row.at)
    )


def _carry_claims(previous: Table, seats: list[Seat]) -> None:
    """Someone who lost a seat can take it back in that game and in the next."""
    claims = FormerOwner.objects.filter(seat__table=previous, from_last_game=False)
    numbered_claims = list(claims.values_list("seat__number", "user"))
    active = User.lock_active([user_id for _, user_id in numbered_claims])
    for number, user_id in numbered_claims:
        if seats[number].user_id and user_id in active:
            seats[number].former_owners.create(user_id=user_id, from_last_game=True)


def _carry_past_winners(previous: Table, table_id: int, unseated: list[Seat]) -> None:
    """Keep in the tally those who had no seat before, and the people who have none now."""
    winners = list(previous.past_winners.all())
    winners += [PastWinner.from_seat(seat) for seat in unseated if seat.wins and seat.user_id]
    lasting = User.lock_active([each.user_id for each in winners if each.user_id], or_banned=True)
    for winner in winners:
        if winner.user_id is None or winner.user_id in lasting:
            winner.pk, winner.table_id = None, table_id
            winner.save()


def _carried_over(seat: Seat, welcome: Collection[int]) -> Seat:
    if seat.left:
        return Seat(kind=seat.kind)
    if not seat.is_person:
        return Seat(kind=seat.kind, name=seat.name, face=seat.face, wins=seat.wins)
    if seat.user_id not in welcome:
        return Seat(kind="human")
    kept = ("user_id", "next_user_id", "name", "face", "shares_device", "wins", "read_line")
    return Seat(kind="human", is_person=True, **{name: getattr(seat, name) for name in kept})


def _open_table(
    seats: list[Seat],
    settings: Settings,
    host: int | None,
    kind: Kind,
    helped: dict[int, Help],
    **columns: Any,
) -> Change:
    columns |= {"kind": kind, "scoring": settings.rules.scoring, "days": settings.days}
    created = False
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
    opened = Row(1, Opened(kinds, taken, host, settings, kind, helped), at=timezone.now())
    insert(table.pk, opened, turn=None)
    opening = Change(table.pk, opened, TableState(), replay([opened]))
    owners = SeatOwners(user_ids=tuple(seat.user_id for seat in seats), club_id=table.club_id)
    news.announce(*topics_of(opening, SeatOwners(), owners))
    return opening
