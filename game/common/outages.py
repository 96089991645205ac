"""Tells a database that is down or full from a bug. Only the first is worth trying again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import (
    DataError,
    Error,
    IntegrityError,
    OperationalError,
    ProgrammingError,
    transaction,
)
from django.utils import timezone

from game.common import metrics
from game.common.uptime import UPTIME


def is_outage(error: BaseException | None) -> bool:
    return isinstance(error, Error) and not isinstance(
        error, DataError | IntegrityError | ProgrammingError
    )


def note_failed_write(error: BaseException) -> None:
    """The clocks stop, and `/healthz` fails, until the site has saved something again."""
    metrics.WRITING.failed(error)
    UPTIME.note_trouble(timezone.now())


@contextmanager
def if_possible() -> Iterator[None]:
    """For a write that a page can do without, so that it still opens when the disk is full."""
    try:
        with transaction.atomic():
            yield
    except OperationalError as error:
        note_failed_write(error)
