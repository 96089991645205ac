"""Jobs that run every so often, once for the whole site however many processes it has."""

from collections.abc import Callable
from datetime import timedelta
from typing import Final, NamedTuple

from game.common.clock import Clock
from game.jobs.claims import claim_due
from game.models import PeriodicJob
from game.services import cleanup
from game.store import checkpoints

# How long before a job that failed, or whose process died, is tried again.
LEASE: Final = timedelta(hours=1)


class Job(NamedTuple):
    run: Callable[[], object]
    every: timedelta


def rebuild_checkpoints() -> None:
    for table_id in checkpoints.tables_lacking_some():
        checkpoints.rebuild(table_id)


JOBS: Final = {
    "tidy": Job(cleanup.tidy, timedelta(days=1)),
    "rebuild_checkpoints": Job(rebuild_checkpoints, timedelta(days=1)),
}


def run_due(clock: Clock) -> None:
    for name in JOBS:
        PeriodicJob.objects.get_or_create(name=name, defaults={"due_at": clock.now()})
    for row in claim_due(PeriodicJob.objects.filter(name__in=JOBS), clock, LEASE):
        job = JOBS[row.name]
        job.run()
        PeriodicJob.objects.filter(name=row.name).update(due_at=clock.now() + job.every)
