"""Makes tables: new ones, and the successors that rematches call for."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from game import codes
from game.live.entries import Opened, Row, SeatKind, Settings
from game.live.log import insert
from game.live.state import TableState
from game.models import Seat, Table


def host_table(user_id: int, kinds: Sequence[SeatKind], settings: Settings) -> Table:
    """Make a table with its host in the first seat."""
    seats = [Seat(kind=kind, user_id=None if n else user_id) for n, kind in enumerate(kinds)]
    return _open_table(seats, settings, host=0)


def open_successor(table_id: int, state: TableState, host: int) -> None:
    """Whoever asked is the host, being the one person who is sure to be there."""
    previous = Table.objects.get(pk=table_id)
    seats = [_carried_over(seat) for seat in previous.seats.select_related("user")]
    if sum(seat.kind == "human" for seat in seats) > 1:
        # Among friends, someone new may have turned up.
        seats += [Seat(kind="human") for _ in range(state.settings.rules.most_players - len(seats))]
    games = previous.earlier_games + bool(state.winners)
    lineage = {"previous": previous, "first_id": previous.series, "earlier_games": games}
    _open_table(seats, replace(state.settings, known_deal=None), host, **lineage)


def _carried_over(seat: Seat) -> Seat:
    wins = seat.earlier_wins + seat.won
    if seat.owner_id and seat.user and not seat.user.is_active:
        return Seat(kind="human")
    if seat.owner_id:
        return Seat(kind="human", user_id=seat.owner_id, name=seat.name, earlier_wins=wins)
    return Seat(kind=seat.kind, earlier_wins=0 if seat.left or seat.kind == "human" else wins)


@transaction.atomic
def _open_table(seats: list[Seat], settings: Settings, host: int, **lineage: Any) -> Table:
    created = False
    while not created:
        table, created = Table.objects.get_or_create(
            code=codes.new_code(), defaults={"scoring": settings.rules.scoring, **lineage}
        )
    for number, seat in enumerate(seats):
        seat.table, seat.number = table, number
    Seat.objects.bulk_create(seats)
    kinds = msgspec.convert([seat.kind for seat in seats], tuple[SeatKind, ...])
    taken = tuple(seat.number for seat in seats if seat.user_id)
    insert(table.pk, Row(1, Opened(kinds, taken, host, settings), at=timezone.now()), turn=None)
    return table
