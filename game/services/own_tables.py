"""Queries for the tables where a user has a seat, and which of them need the user."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from game.models import LogRow, Seat, Table


def with_turns(user: User, or_lost: bool = False) -> QuerySet[Any]:
    """All of them, each with whose `turn` it is and whether that is `your_turn`.

    `or_lost` adds those where the user can take back a seat that went to another browser.
    """
    own = user.seats.filter(left=False)
    tables = own.order_by().values("table")
    if or_lost:
        tables = tables.union(user.lost_seats.order_by().values("seat__table"))
    on_turn = own.filter(table=OuterRef("pk"), number=OuterRef("turn"), kind="human")
    return (
        Table.objects.filter(pk__in=tables)
        .annotate(turn=LogRow.latest("turn", "pk"))
        .annotate(your_turn=Exists(on_turn))
    )


def waiting_for(user: User) -> QuerySet[Any]:
    """Those on the user's turn, the soonest deadline first.

    A game against the computer with no deadline is left out, since it keeps nobody waiting.
    """
    others = Seat.objects.filter(table=OuterRef("pk"), left=False).exclude(user=None)
    matters = Exists(others.exclude(user=user)) | Q(days__isnull=False)
    found = with_turns(user).filter(matters, finished_at=None, your_turn=True)
    return found.order_by(F("deadline").asc(nulls_last=True), "-pk")


def with_unseen_result(user: User) -> QuerySet[Any]:
    unseen = user.seats.filter(left=False, result_unseen=True)
    return Table.objects.filter(pk__in=unseen.values("table")).order_by("-finished_at")
