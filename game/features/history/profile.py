"""What a person's games add up to: their rating, their records and the days they played."""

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
    Q,
    QuerySet,
    When,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.faces import CHARACTERS
from game.common.views import address_of
from game.computer.levels import LEVEL_TITLES
from game.features.history import profile_charts
from game.features.ratings import ladder, scale
from game.models import Outcome, Rating, Seat

PAGE_SIZE: Final = 20
_PLAYED_OUT: Final = Exists(Outcome.objects.filter(table=OuterRef("table")).exclude(ending="left"))


@require_safe
@personal
def profile(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(address_of(request))
    own = user.outcomes.filter(counts=True, shares_device=False)
    wins = list(own.order_by("settled_at", "pk").values_list("won", flat=True))
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    page = Paginator(list(_against_people(user)), PAGE_SIZE).get_page(request.GET.get("page"))
    latest = Outcome.objects.in_bulk([row["latest"] for row in page])
    seats = Seat.objects.filter(table__in={each.table_id for each in latest.values()})
    faces = {(seat.table_id, seat.number, seat.user_id): seat.face for seat in seats}
    for row in page:
        met = latest[row["latest"]]
        row["name"], row["face"] = met.name, faces.get((met.table_id, met.seat, met.user_id))
    context = {
        "games": len(wins),
        "wins": sum(wins),
        "streak": streaks[-1] if wins and wins[-1] else 0,
        "best_streak": max(streaks, default=0),
        "chart": profile_charts.rating_chart(user),  # first, so that it is never without a rating
        "rating": Rating.objects.filter(user=user).first(),
        "provisional_games": scale.PROVISIONAL_GAMES,
        "standing": ladder.standing(user),
        "levels": _levels(user),
        "calendar": profile_charts.calendar(user, timezone.localdate()),
        "page": page,
    }
    return render(request, "profile.html", context)


def _levels(user: User) -> list[dict[str, Any]]:
    """Every level, the strongest first, whether or not it has been played."""
    # A match counts against its computers if it was played out, or if the user gave it up.
    seats = _beside(user, Seat.objects.filter(is_person=False), Q(own__place=1) | Q(_PLAYED_OUT))
    computers, they_won = seats.values("kind"), Q(won=True) | Q(own__ending="left", own__place=1)
    by_level = {row["kind"]: row for row in _with_totals(computers, they_won).order_by()}
    return [
        by_level.get(level, {})
        | {
            "level": level,
            "title": title,
            "face": next(iter(CHARACTERS[level].values())),
            "rating": scale.ANCHORS[level],
        }
        for level, title in reversed(LEVEL_TITLES.items())
    ]


def _against_people(user: User) -> Any:
    others = _beside(user, Outcome.objects.exclude(ending="excused"), Q(_PLAYED_OUT)).exclude(
        pk=F("own__pk")
    )
    sharer = Case(When(shares_device=True, user__isnull=False, then="name"))
    rows = _with_totals(others.values("user", sharer=sharer), they_won=Q(won=True))
    return rows.annotate(latest=Max("pk")).order_by("-games", "user", "latest")


def _beside(user: User, rows: QuerySet[Any], only: Q) -> Any:
    """Those rows that are from games in the user's record, each with the user's `own` outcome."""
    own = FilteredRelation("table__outcomes", condition=Q(table__outcomes__user=user))
    in_record = Q(own__user=user, own__counts=True, own__shares_device=False)
    return rows.annotate(own=own).filter(in_record, only)


def _with_totals(opponents: QuerySet[Any, Any], they_won: Q) -> Any:
    """A game that a third player won counts for neither."""
    return opponents.annotate(
        games=Count("table", distinct=True),
        wins=Count("table", distinct=True, filter=Q(own__won=True, won=False)),
        losses=Count("table", distinct=True, filter=they_won & Q(own__won=False)),
    )
