"""The games that a visitor can go back to."""

from dataclasses import dataclass
from datetime import datetime
from typing import Final

from django.db.models import Case, F, When

from accounts.models import User
from game.models import LogRow, Seat, Table, seat_names

MOST_SHOWN: Final = 20


@dataclass(frozen=True)
class UnfinishedGame:
    table: Table
    others: list[str]
    your_turn: bool
    last_played: datetime


def unfinished_games(user: User) -> list[UnfinishedGame]:
    """Those waiting on the visitor come first, then the most recently played."""
    seats = (
        Seat.objects.filter(
            user=user, left=False, table__status__in=[Table.Status.WAITING, Table.Status.PLAYING]
        )
        .annotate(
            turn=LogRow.latest("turn", "table"), last_played=LogRow.latest("created_at", "table")
        )
        .annotate(your_turn=Case(When(turn=F("number"), then=True), default=False))
        .order_by("-your_turn", "-last_played")
        .select_related("table")
        .prefetch_related("table__seats__user")
    )
    return [
        UnfinishedGame(seat.table, _others(seat), seat.your_turn, seat.last_played)
        for seat in seats[:MOST_SHOWN]
    ]


def _others(own: Seat) -> list[str]:
    seats = own.table.seats.all()
    named = zip(seat_names(seats), seats, strict=True)
    return [name for name, seat in named if seat != own and not seat.is_free]
