"""A person's past games, and what they add up to."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Final

from django.core.paginator import Paginator
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    FilteredRelation,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Value,
    When,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.models import Round, Seat, Table, seat_names

PAGE_SIZE: Final = 20


@dataclass(frozen=True)
class PastGame:
    table: Table
    others: list[str]
    outcome: str


@require_safe
@personal
def history(request: HttpRequest, user: User) -> HttpResponse:
    played = Round.objects.exclude(finished_at=None)
    tables = (
        Table.played_by(user)
        .filter(Exists(played.filter(table=OuterRef("pk"))))
        .order_by("-pk")
        .prefetch_related("seats__user", Prefetch("rounds", played.order_by("number")))
    )
    page = Paginator(tables, PAGE_SIZE).get_page(request.GET.get("page"))
    games = [_past_game(table, user) for table in page]
    return render(request, "history.html", {"page": page, "games": games})


@require_safe
@personal
def profile(request: HttpRequest, user: User) -> HttpResponse:
    """Counts matches that had a winner. One that the person left counts as lost."""
    finished = Q(table__status=Table.Status.FINISHED)
    own = user.seats.filter(finished, name="", left=False)
    left = Table.leavers.through.objects.filter(finished, user=user)
    outcomes = dict.fromkeys(left.values_list("table__finished_at", "table"), False)
    outcomes |= {
        (at, table): won for at, table, won in own.values_list("table__finished_at", "table", "won")
    }
    wins = [won for _, won in sorted(outcomes.items())]
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    context = {
        "games": len(wins),
        "wins": sum(wins),
        "streak": streaks[-1] if wins and wins[-1] else 0,
        "best_streak": max(streaks, default=0),
        "page": Paginator(list(_head_to_head(user)), PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "profile.html", context)


def _past_game(table: Table, user: User) -> PastGame:
    seats = table.seats.all()
    owned = (seat for seat in seats if seat.user_id == user.pk)
    own = min(owned, key=lambda seat: seat.name, default=None)
    others = [name for name, seat in zip(seat_names(seats), seats, strict=True) if seat != own]
    if own is None or own.left:
        outcome = "Left"
    elif table.status == Table.Status.FINISHED:
        outcome = "Won" if own.won else "Lost"
    else:
        outcome = "Not finished" if table.finished_at else "In play"
    return PastGame(table, others, outcome)


def _head_to_head(user: User) -> QuerySet[Any, Any]:
    """A row for each person and each kind of computer. A third player's win counts for neither."""
    mine = FilteredRelation(
        "table__seats", condition=Q(table__seats__user=user, table__seats__name="")
    )
    i_won, they_won = Q(mine__won=True, mine__left=False), Q(won=True, left=False)
    return (
        Seat.objects.annotate(mine=mine)
        .filter(table__status=Table.Status.FINISHED, mine__user=user)
        .exclude(pk=F("mine__pk"))
        .values(
            "user",
            "user__name",
            "name",
            level=Case(When(user=None, then="kind"), default=Value("")),
        )
        .annotate(
            games=Count("table", distinct=True),
            wins=Count("table", distinct=True, filter=i_won & ~they_won),
            losses=Count("table", distinct=True, filter=they_won & ~i_won),
        )
        .order_by("-games", "user", "name", "level")
    )
