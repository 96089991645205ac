"""Jobs that run every so often, once for the whole site however many processes it has."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import QuerySet

from game.common import failures
from game.common.clock import Clock
from game.common.outages import is_outage
from game.jobs.claims import claim_due
from game.models import PeriodicJob
from game.store import checkpoints

logger = logging.getLogger(__name__)

# How long before a job that failed, or whose process died, is tried again.
LEASE: Final = timedelta(hours=1)
REST_PER_SECOND_OF_WORK: Final = 4


class JobFailedError(Exception):
    """A failure that is not a bug, and whose text is all that the log needs."""


class Job(NamedTuple):
    run: Callable[[], object]
    every: timedelta


def rebuild_checkpoints() -> None:
    """For matches from before an upgrade. It rests between tables, so that moves hardly wait."""
    for table_id in checkpoints.tables_to_rebuild():
        began = time.monotonic()
        try:
            checkpoints.rebuild(table_id)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("The log of table %s can't be replayed.", table_id)
        time.sleep(REST_PER_SECOND_OF_WORK * (time.monotonic() - began))


# `registry.py` fills it.
JOBS: Final[dict[str, Job]] = {}


def run_due(clock: Clock) -> None:
    for name, job in JOBS.items():
        row, _ = PeriodicJob.objects.get_or_create(name=name, defaults={"due_at": clock.now()})
        own = PeriodicJob.objects.filter(name=name)
        if row.due_at > clock.now() + job.every + LEASE:  # so the computer's clock has gone back
            own.update(due_at=clock.now())
        for _row in claim_due(own, clock, LEASE):
            with failures.surviving(f"The daily job {name}"):
                _run(job, own, clock)


def _run(job: Job, own: QuerySet[PeriodicJob], clock: Clock) -> None:
    try:
        job.run()
    except JobFailedError as error:
        logger.warning("%s", error)
    else:
        own.update(due_at=clock.now() + job.every)
