"""Lets background work survive an exception, and keeps track of the work that keeps failing."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final, NamedTuple

from game.common import metrics
from game.common.outages import is_outage

logger = logging.getLogger(__name__)

FAILURES_IN_A_ROW: Final = 3
# Longer than any wait between two tries. By then another process has done the work, or it is gone.
FORGOTTEN_AFTER_SECONDS: Final = 2 * 60 * 60


class _Streak(NamedTuple):
    failures: int
    last_at: float


_streaks: Final[dict[str, _Streak]] = {}


@contextmanager
def surviving(work: str) -> Iterator[None]:
    """Swallows any exception. `work` is its name for the admin, such as "Rating table 12"."""
    with suppress(Exception), tracking(work):
        yield


@contextmanager
def tracking(work: str) -> Iterator[None]:
    """Logs an exception, ever less often if it repeats, and raises it again.

    A database's outage is no fault of the work's, and is reported once for the whole site.
    """
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            count = 1 + _streaks.get(work, _Streak(0, 0)).failures
            _streaks[work] = _Streak(count, time.monotonic())
            if count.bit_count() == 1:
                logger.exception("%s failed.", work)
        raise
    _streaks.pop(work, None)


def failing() -> list[str]:
    lately = time.monotonic() - FORGOTTEN_AFTER_SECONDS
    streaks = _streaks.copy().items()
    return [work for work, (count, at) in streaks if count >= FAILURES_IN_A_ROW and at > lately]


metrics.FAILING_WORK.set_function(lambda: len(failing()))
