"""When to try a notice again after a failure, and when to give it up."""

from datetime import datetime, timedelta
from typing import Final

from game.models import Notice

# The waits treble from five seconds, so the last try comes about four and a half hours on.
MOST_ATTEMPTS: Final = 9


def try_again(notice: Notice, now: datetime, least_seconds: int = 0) -> None:
    attempts = notice.attempts + 1
    wait = timedelta(seconds=max(least_seconds, 5 * 3**notice.attempts))
    due_at = now + wait if attempts < MOST_ATTEMPTS else None
    notice.unless_replaced.update(attempts=attempts, due_at=due_at)


def finish(notice: Notice) -> None:
    notice.unless_replaced.update(due_at=None)
