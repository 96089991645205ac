"""Reviews the rounds that nobody has asked about, the newest first, with time to spare."""

import time
from datetime import timedelta
from typing import Final

from django.db.models import F

from game.common import failures
from game.common.clock import Clock
from game.features.coach import stored_reviews
from game.jobs.claims import BATCH, claim_due
from game.jobs.periodic import REST_PER_SECOND_OF_WORK
from game.models import Round
from game.web import costly_pages

# A review that fails, or whose process dies, can wait: it is made at once if anyone wants it.
LEASE: Final = timedelta(days=1)


def review_due(clock: Clock) -> None:
    """The worker has the lowest priority, so the busier the computer, the longer the rests."""
    for round in claim_due(Round.objects.all(), clock, LEASE, latest_first=True):
        began = time.monotonic()
        with failures.surviving(f"The review of round {round.pk}"):
            stored_reviews.finish(stored_reviews.start(round))
        costly_pages.release_connection()
        time.sleep(REST_PER_SECOND_OF_WORK * (time.monotonic() - began))


def queue_outdated() -> None:
    """For rounds from before an upgrade, which have no review, or one by an earlier method."""
    finished = Round.objects.filter(due_at=None).exclude(finished_at=None)
    outdated = finished.exclude(review__method=stored_reviews.METHOD)
    ids = list(outdated.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        began = time.monotonic()
        Round.objects.filter(pk__in=ids[start : start + BATCH]).update(due_at=F("finished_at"))
        time.sleep(REST_PER_SECOND_OF_WORK * (time.monotonic() - began))
