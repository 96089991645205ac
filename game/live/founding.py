"""Makes tables: new ones, and the successors that rematches call for."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from accounts.names import numbered
from game import codes
from game.live.change import Change
from game.live.entries import Opened, Row, SeatKind, Settings
from game.live.folding import replay
from game.live.log import insert
from game.live.seating import hand_over_promised, lock_user
from game.live.state import TableState
from game.models import FormerOwner, PastWinner, Seat, Table


@transaction.atomic
def host_table(
    user_id: int, kinds: Sequence[SeatKind], settings: Settings, name: str = ""
) -> Table:
    """Make a table with its host in the first seat, under `name` or else their own."""
    host = lock_user(user_id)
    if name and not host.name:
        User.objects.filter(pk=user_id).update(name=name)
    first = Seat(kind="human", user_id=user_id, is_person=True, name=name or host.name)
    others = [Seat(kind=kind) for kind in kinds[1:]]
    return _open_table([first, *others], settings, host=0)[0]


def open_successor(table_id: int, state: TableState, host: int) -> None:
    """Whoever asked is the host, being the one person who is sure to be there."""
    previous = Table.objects.get(pk=table_id)
    old_seats, past_winners = list(previous.seats.all()), list(previous.past_winners.all())
    claims = list(FormerOwner.objects.filter(seat__table=table_id))
    lock_user(old_seats[host].user_id)
    involved: list[Seat | PastWinner | FormerOwner] = [*old_seats, *past_winners, *claims]
    active = User.lock_active({each.user_id for each in involved if each.user_id})

    seats = [_carried_over(seat, seat.number in state.tally_winners, active) for seat in old_seats]
    if sum(seat.kind == "human" for seat in seats) > 1:
        # Among friends, someone new may have turned up.
        seats += [Seat(kind="human") for _ in range(state.settings.rules.most_players - len(seats))]
    games = previous.earlier_games + state.adds_to_tally
    lineage = {"previous": previous, "first_id": previous.series, "earlier_games": games}
    table, opened = _open_table(seats, replace(state.settings, known_deal=None), host, **lineage)

    for old, new in zip(old_seats, seats, strict=False):
        if old.left and old.earlier_wins and old.user_id:
            past_winners.append(PastWinner.from_seat(old, old.earlier_wins))
        for claim in claims:
            if claim.seat_id == old.pk and new.user_id and claim.user_id in active:
                new.former_owners.create(user_id=claim.user_id)
    for winner in past_winners:
        if winner.user_id is None or winner.user_id in active:
            winner.pk, winner.table = None, table
            winner.save()
    hand_over_promised(Change(table.pk, opened, replay([opened])))


def _carried_over(seat: Seat, won: bool, active: Collection[int]) -> Seat:
    if seat.left:
        return Seat(kind=seat.kind, earlier_wins=int(won))
    wins = seat.earlier_wins + won
    if not seat.is_person:
        return Seat(kind=seat.kind, name=seat.name, earlier_wins=wins)
    if seat.user_id not in active:
        return Seat(kind="human")
    kept = {"name": seat.name, "shares_device": seat.shares_device, "earlier_wins": wins}
    owners = {"user_id": seat.user_id, "next_user_id": seat.next_user_id}
    return Seat(kind="human", is_person=True, **owners, **kept)


def _open_table(
    seats: list[Seat], settings: Settings, host: int, **lineage: Any
) -> tuple[Table, Row]:
    created = False
    while not created:
        table, created = Table.objects.get_or_create(
            code=codes.new_code(), defaults={"scoring": settings.rules.scoring, **lineage}
        )
    for number, seat in enumerate(seats):
        seat.table, seat.number = table, number
        if seat.kind != "human" and not seat.name:
            seat.name = numbered(seat.kind.title(), [each.name for each in seats])
    Seat.objects.bulk_create(seats)
    kinds = msgspec.convert([seat.kind for seat in seats], tuple[SeatKind, ...])
    taken = tuple(seat.number for seat in seats if seat.user_id)
    opened = Row(1, Opened(kinds, taken, host, settings), at=timezone.now())
    insert(table.pk, opened, turn=None)
    return table, opened
