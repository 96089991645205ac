"""The puzzles that a player has solved, and their streak of daily ones."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from game.models import PuzzleAttempt


def note_hint(user_id: int, day: date) -> None:
    _unsolved(user_id, day).update(hinted=True)


def note_solved(user_id: int, day: date, today: date) -> None:
    _unsolved(user_id, day).update(solved_on=today)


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

    Yesterday's streak still stands, since there is time to keep it.
    """
    on_their_day = user.puzzle_attempts.filter(solved_on=F("day"), day__lte=today)
    hinted = dict(on_their_day.values_list("day", "hinted"))
    count, day = 0, today if today in hinted else today - timedelta(days=1)
    while day in hinted:
        count, day = count + (not hinted[day]), day - timedelta(days=1)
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
