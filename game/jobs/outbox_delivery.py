"""Hands each row of the outbox to its consumer, until the consumer succeeds."""

from datetime import timedelta
from typing import Final

from game.common import failures
from game.common.clock import Clock
from game.jobs.claims import claim_due
from game.models import OutboxMessage
from game.store.outbox import CONSUMERS

LEASE: Final = timedelta(seconds=30)
LONGEST_RETRY_SECONDS: Final = 3600


def deliver_due(clock: Clock) -> None:
    # A row for a consumer that this release lacks waits for a process that has it.
    for message in claim_due(OutboxMessage.objects.filter(consumer__in=CONSUMERS), clock, LEASE):
        row = OutboxMessage.objects.filter(pk=message.pk)
        try:
            with failures.tracking(f"{message.consumer} for table {message.table_id}"):
                again_at = CONSUMERS[message.consumer].handle(message, clock)
        except Exception:
            wait = timedelta(seconds=min(2 ** (message.attempts + 1), LONGEST_RETRY_SECONDS))
            row.update(attempts=message.attempts + 1, due_at=clock.now() + wait)
        else:
            if again_at:
                row.update(due_at=again_at)
            else:
                row.delete()
