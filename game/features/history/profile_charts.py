"""The figures that the profile draws: the rating over time, and a calendar of days played."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Final

from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import User
from game.common.messages import Message
from game.computer.levels import LEVEL_TITLES
from game.features.ratings import scale
from game.models import Round

MOST_POINTS: Final = 120
WIDTH, HEIGHT, MARGIN = 300, 130, 8  # as in the template's viewBox
WEEKS: Final = 17


@dataclass(frozen=True)
class RatingChart:
    points: str
    last: tuple[int, int]
    levels: list[tuple[Message, int]]  # each computer within its range, and how far down
    first_at: datetime
    lowest: int
    highest: int


@dataclass(frozen=True)
class Day:
    date: date
    was_played: bool


@dataclass(frozen=True)
class Calendar:
    weeks: list[list[Day]]  # from Monday, and the last only up to today
    days_played: int


def rating_chart(user: User) -> RatingChart | None:
    """Game by game, or with many games, evenly spaced ones."""
    games = list(user.rated_games.order_by("ended_at", "pk").values_list("mu", "ended_at"))
    if not games:
        return None
    every = [scale.NEWCOMER.mu, *(mu for mu, _ in games)]
    shown = every[:: -(1 + len(every) // MOST_POINTS)][::-1]
    low, high = min(shown) - 60, max(shown) + 60

    def down(rating: float) -> int:
        return round(MARGIN + (high - rating) / (high - low) * (HEIGHT - 2 * MARGIN))

    points = [(round(WIDTH * n / (len(shown) - 1)), down(mu)) for n, mu in enumerate(shown)]
    return RatingChart(
        " ".join(f"{x},{y}" for x, y in points),
        points[-1],
        [
            (LEVEL_TITLES[level], down(mu))
            for level, mu in scale.ANCHORS.items()
            if low <= mu <= high
        ],
        games[0][1],
        round(min(every[1:])),
        round(max(every[1:])),
    )


def calendar(user: User, today: date) -> Calendar:
    """A day counts if one of the user's rounds was dealt or finished, or they solved a puzzle."""
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    since = timezone.make_aware(datetime.combine(first, time()))
    played = set(
        user.puzzle_attempts.filter(solved_on__gte=first).values_list("solved_on", flat=True)
    )
    for moment in ("started_at", "finished_at"):
        rounds = Round.objects.filter(table__seats__user=user, **{f"{moment}__gte": since})
        played.update(rounds.values_list(TruncDate(moment), flat=True).distinct())
    dates = (first + timedelta(days=count) for count in range((today - first).days + 1))
    days = [Day(each, each in played) for each in dates]
    weeks = [days[start : start + 7] for start in range(0, len(days), 7)]
    return Calendar(weeks, sum(day.was_played for day in days))
