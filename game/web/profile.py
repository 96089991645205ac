"""What a person's games add up to: their rating, their records and the days they played."""

from itertools import groupby
from typing import Any, Final

from django.core.paginator import Paginator
from django.db.models import Case, Count, F, FilteredRelation, Max, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.faces import CHARACTERS
from game.computer.levels import LEVEL_TITLES
from game.models import Rating, Seat, Table
from game.ratings import ladder, scale
from game.web import profile_charts

PAGE_SIZE: Final = 20
_COUNTED: Final = Q(table__status=Table.Status.FINISHED, table__uncounted="")


@require_safe
@personal
def profile(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    wins, records = _wins_and_losses(user), list(_head_to_head(user))
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    people = [row for row in records if not row["level"]]
    page = Paginator(people, PAGE_SIZE).get_page(request.GET.get("page"))
    latest_seats = Seat.objects.in_bulk([row["latest_seat"] for row in page])
    for row in page:
        row["name"] = latest_seats[row["latest_seat"]].name
    context = {
        "games": len(wins),
        "wins": sum(wins),
        "streak": streaks[-1] if wins and wins[-1] else 0,
        "best_streak": max(streaks, default=0),
        "rating": Rating.objects.filter(user=user).first(),
        "provisional_games": scale.PROVISIONAL_GAMES,
        "chart": profile_charts.rating_chart(user),
        "standing": ladder.standing(user),
        "levels": _levels(records),
        "calendar": profile_charts.calendar(user, timezone.localdate()),
        "page": page,
    }
    return render(request, "profile.html", context)


def _levels(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Every level, the strongest first, whether or not it has been played."""
    by_level = {row["level"]: row for row in records}
    return [
        by_level.get(level, {"level": level})
        | {
            "title": title,
            "face": next(iter(CHARACTERS[level].values())),
            "rating": scale.ANCHORS[level],
        }
        for level, title in reversed(LEVEL_TITLES.items())
    ]


def _wins_and_losses(user: User) -> list[bool]:
    """Whether the user won each match that counts, oldest first. Leaving is a loss at once."""
    counted = _COUNTED | ladder.was_given_up(user)
    finished = user.seats.filter(counted, left=False, shares_device=False, absent=False)
    left = user.tables_left.exclude(uncounted=Table.Uncounted.RETRIED)
    # Someone who left, came back to another seat and played to the end has that result instead.
    left = left.exclude(pk__in=finished.values("table"))
    losses = left.values_list(Coalesce("finished_at", "dealt_at"), "pk", Value(False))
    outcomes = [*finished.values_list("table__finished_at", "table", "won"), *losses]
    return [won for _, _, won in sorted(outcomes)]


def _head_to_head(user: User) -> QuerySet[Any, Any]:
    """A row for each person and each kind of computer. A third player's win counts for neither."""
    is_mine = Q(
        table__seats__user=user, table__seats__shares_device=False, table__seats__absent=False
    )
    i_won, they_won = Q(mine__won=True, mine__left=False), Q(won=True, left=False)
    i_gave_up = ladder.was_given_up(user) & Q(is_person=False)
    return (
        Seat.objects.annotate(mine=FilteredRelation("table__seats", condition=is_mine))
        .filter(_COUNTED | i_gave_up, mine__user=user, absent=False)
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
            losses=Count("table", distinct=True, filter=they_won & ~i_won | i_gave_up),
        )
        .order_by("-games", "user", "sharer", "level")
    )
