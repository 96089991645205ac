"""The games that a visitor can go back to."""

from dataclasses import dataclass
from typing import Any, Final

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from game.models import LogRow, Table, seat_names

GAMES_PER_PAGE: Final = 10


@dataclass(frozen=True)
class UnfinishedGame:
    table: Table
    others: list[str]
    is_alone: bool


def unfinished_tables(user: User) -> QuerySet[Any]:
    """The user's unfinished tables: first those on their turn, then the most recently played."""
    own = user.seats.filter(left=False)
    return (
        Table.objects.filter(pk__in=own.values("table"), finished_at=None)
        .annotate(turn=LogRow.latest("turn", "pk"), last_played=LogRow.latest("created_at", "pk"))
        .annotate(your_turn=Exists(own.filter(table=OuterRef("pk"), number=OuterRef("turn"))))
        .order_by("-your_turn", "-last_played")
        .prefetch_related("seats")
    )


def describe(table: Table, user: User) -> UnfinishedGame:
    seats = table.seats.all()
    named = zip(seat_names(seats), seats, strict=True)
    others = [
        name
        for name, seat in named
        if not seat.is_free and (seat.owner_id != user.pk or seat.shares_device)
    ]
    return UnfinishedGame(table, others, all(s.owner_id in (None, user.pk) for s in seats))
