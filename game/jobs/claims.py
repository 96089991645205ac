"""Gives each piece of due work to one process, and to another if that one dies."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Final

from django.db.models import QuerySet

from game.common.clock import Clock

BATCH: Final = 100


def claim_due(
    rows: QuerySet[Any], clock: Clock, lease: timedelta, latest_first: bool = False
) -> Iterator[Any]:
    """Yields each row whose `due_at` has come, having moved that on by `lease`.

    The update succeeds in only one process. Unless the caller then deletes or reschedules the row,
    it falls due again, so work that a crash or an exception cuts short is tried again.
    """
    order = "-due_at" if latest_first else "due_at"
    while batch := list(rows.filter(due_at__lte=clock.now()).order_by(order)[:BATCH]):
        for row in batch:
            until = clock.now() + lease
            if rows.filter(pk=row.pk, due_at=row.due_at).update(due_at=until):
                row.due_at = until
                yield row
        if len(batch) < BATCH:
            return
