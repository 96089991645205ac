"""A player's slips, as puzzles that come back until they are solved."""

from datetime import timedelta
from typing import Final

from django.db.models import Case, F, QuerySet, When
from django.utils import timezone

from game.models import SeatReview, Slip

# By then the answer that they were shown is no longer fresh.
COMES_BACK_AFTER: Final = timedelta(hours=1)


def slips_of(user_id: int) -> QuerySet[Slip]:
    return Slip.objects.filter(review__in=SeatReview.of_player(user_id))


def next_for(user_id: int) -> Slip | None:
    """One that is due to come back, or else the latest round's costliest, or else any missed."""
    is_due = When(missed_at__lt=timezone.now() - COMES_BACK_AFTER, then=0)
    order = Case(is_due, default=1), F("missed_at").asc(nulls_first=True), "-review__round", "-loss"
    return slips_of(user_id).filter(solved_at=None).order_by(*order).first()


def url(slip: Slip) -> str:
    return f"{slip.review.round.replay_url}/turns/{slip.step}?coach"


def note_try(user_id: int, round_id: int, step: int, is_right: bool) -> None:
    """Anyone with a replay's link can try its turns, but only their player's tries count."""
    own = SeatReview.of_player(user_id).filter(round=round_id)
    unsolved = Slip.objects.filter(review__in=own, step=step, solved_at=None)
    unsolved.update(**{"solved_at" if is_right else "missed_at": timezone.now()})
