"""The puzzles that a player has solved, and their streak of daily ones."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, tzinfo

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from game.models import PuzzleAttempt


def note_hint(user_id: int, day: date) -> None:
    _unsolved(user_id, day).update(hinted=True)


def note_solved(user_id: int, day: date, today: date, zone: tzinfo) -> None:
    next_day_ends = datetime.combine(today + timedelta(days=2), time(), zone)
    when = {"solved_on": today, "solved_at": timezone.now(), "next_day_ends": next_day_ends}
    _unsolved(user_id, day).update(**when)


@transaction.atomic
def add_from_device(user: User, solved: Collection[date], hinted: Collection[date]) -> None:
    """Daily puzzles that were played offline, or before the site kept streaks."""
    attempts = [PuzzleAttempt(user=user, day=day) for day in {*solved, *hinted}]
    PuzzleAttempt.objects.bulk_create(attempts, ignore_conflicts=True)
    unsolved = user.puzzle_attempts.filter(solved_on=None)
    unsolved.filter(day__in=hinted).update(hinted=True)
    user.puzzle_attempts.filter(day__in=solved).update(solved_on=F("day"))


def streak(user: User, today: date) -> int:
    """Daily puzzles solved in a row. One solved with a hint keeps the streak but adds nothing.

    Yesterday's streak still stands, since there is time to keep it. Travel can skip a date, so
    a puzzle also follows one that was solved in a zone where it was then still the next day.
    """
    solved = user.puzzle_attempts.filter(solved_on=F("day"), day__lte=today + timedelta(days=1))
    count, next_day = 0, today
    next_at: datetime | None = timezone.now()
    for each in solved.order_by("-day"):
        is_in_time = next_at and each.next_day_ends and next_at < each.next_day_ends
        if (next_day - each.day).days > 1 and not is_in_time:
            break
        count, next_day, next_at = count + (not each.hinted), each.day, each.solved_at
    return count


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """Of two attempts at one puzzle, the one that was solved first is kept."""
    for theirs in guest.puzzle_attempts.filter(day__in=user.puzzle_attempts.values("day")):
        own = user.puzzle_attempts.get(day=theirs.day)
        max(theirs, own, key=lambda each: (each.solved_on or date.max, each.hinted)).delete()
    guest.puzzle_attempts.update(user=user)


def _unsolved(user_id: int, day: date) -> QuerySet[PuzzleAttempt]:
    with transaction.atomic():
        if User.lock_active([user_id]):
            PuzzleAttempt.objects.get_or_create(user_id=user_id, day=day)
    return PuzzleAttempt.objects.filter(user=user_id, day=day, solved_on=None)
