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
    Max,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.translation import translate
from game.computer.levels import LEVEL_TITLES
from game.models import Round, Seat, Table, seat_names

PAGE_SIZE: Final = 20
_COUNTED: Final = Q(table__status=Table.Status.FINISHED, table__uncounted="")


@dataclass(frozen=True)
class PastGame:
    table: Table
    others: list[str]
    outcome: str
    why_uncounted: str = ""
    is_win: bool = False


@require_safe
@personal
def history(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    played = Round.objects.exclude(finished_at=None)
    is_listed = Q(Exists(played.filter(table=OuterRef("pk"))))
    is_listed |= Q(status=Table.Status.FINISHED) | Q(pk__in=user.tables_left.values("pk"))
    tables = (
        Table.played_by(user)
        .filter(is_listed)
        .order_by("-pk")
        .prefetch_related("seats", Prefetch("rounds", played.order_by("number")))
    )
    page = Paginator(tables, PAGE_SIZE).get_page(request.GET.get("page"))
    games = [_past_game(table, user) for table in page]
    return render(request, "history.html", {"page": page, "games": games})


@require_safe
@personal
def profile(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    wins = _wins_and_losses(user)
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    page = Paginator(list(_head_to_head(user)), PAGE_SIZE).get_page(request.GET.get("page"))
    latest_seats = Seat.objects.in_bulk([row["latest_seat"] for row in page])
    for row in page:
        row["computer"] = translate(LEVEL_TITLES.get(row["level"], ""))
        row["name"] = latest_seats[row["latest_seat"]].name
    context = {
        "games": len(wins),
        "wins": sum(wins),
        "streak": streaks[-1] if wins and wins[-1] else 0,
        "best_streak": max(streaks, default=0),
        "page": page,
    }
    return render(request, "profile.html", context)


def _wins_and_losses(user: User) -> list[bool]:
    """Whether the user won each match that counts, oldest first. Leaving is a loss at once."""
    finished = user.seats.filter(_COUNTED, left=False, shares_device=False, absent=False)
    left = user.tables_left.exclude(uncounted=Table.Uncounted.RETRIED)
    # Someone who left, came back to another seat and played to the end has that result instead.
    left = left.exclude(pk__in=finished.values("table"))
    losses = left.values_list(Coalesce("finished_at", "dealt_at"), "pk", Value(False))
    outcomes = [*finished.values_list("table__finished_at", "table", "won"), *losses]
    return [won for _, _, won in sorted(outcomes)]


def _past_game(table: Table, user: User) -> PastGame:
    seats = table.seats.all()
    owned = (seat for seat in seats if seat.user_id == user.pk)
    own = min(owned, key=lambda seat: (seat.left, seat.shares_device), default=None)
    others = [name for name, seat in zip(seat_names(seats), seats, strict=True) if seat != own]
    why = table.get_uncounted_display()
    if own is None or own.left:
        return PastGame(table, others, _("Left"), why if table.uncounted == "retried" else "")
    if table.status != Table.Status.FINISHED:
        return PastGame(
            table, others, _("Not finished") if table.finished_at else _("In play"), why
        )
    if own.absent:
        return PastGame(table, others, _("Away"), why or _("Smart finished it while you were away"))
    if table.uncounted == Table.Uncounted.STOPPED:
        return PastGame(table, others, _("Stopped"), why)
    if own.shares_device:
        why = why or _("%(name)s played it, on your device") % {"name": own.plain_name}
    return PastGame(table, others, _("Won") if own.won else _("Lost"), why, own.won)


def _head_to_head(user: User) -> QuerySet[Any, Any]:
    """A row for each person and each kind of computer. A third player's win counts for neither."""
    is_mine = Q(
        table__seats__user=user, table__seats__shares_device=False, table__seats__absent=False
    )
    i_won, they_won = Q(mine__won=True, mine__left=False), Q(won=True, left=False)
    return (
        Seat.objects.annotate(mine=FilteredRelation("table__seats", condition=is_mine))
        .filter(_COUNTED, mine__user=user, absent=False)
        .exclude(pk=F("mine__pk"))
        .values(
            "user",
            sharer=Case(When(shares_device=True, then="name"), default=Value("")),
            level=Case(When(is_person=False, then="kind"), default=Value("")),
        )
        .annotate(
            latest_seat=Max("pk"),
            games=Count("table", distinct=True),
            wins=Count("table", distinct=True, filter=i_won & ~they_won),
            losses=Count("table", distinct=True, filter=they_won & ~i_won),
        )
        .order_by("-games", "user", "sharer", "level")
    )
