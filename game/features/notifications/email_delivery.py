"""Sends the notices that are due by email. All of one person's go in one message."""

from datetime import datetime, timedelta
from typing import Final

from django.db import transaction

from accounts import mail
from game.common import failures
from game.common.clock import Clock
from game.features.notifications import emails, retries
from game.features.notifications.queue import is_still_news
from game.jobs.claims import claim_due
from game.models import EmailSubscription, Notice

LEASE: Final = timedelta(minutes=2)
# At most five a day. It is shorter than the shortest warning of a deadline, so that is never late.
LEAST_GAP: Final = timedelta(hours=5)


def send_due(clock: Clock) -> None:
    if mail.is_set_up():
        for notice in claim_due(Notice.objects.exclude(email=None), clock, LEASE):
            with failures.surviving(f"An email to mailbox {notice.email_id}"):
                _send(notice, clock.now())


def _send(due: Notice, now: datetime) -> None:
    subscription, notices = _claim_all(due, now)
    if subscription is None or not notices:
        return
    was_sent = mail.send(emails.digest(subscription, notices, now))
    with transaction.atomic():
        last_sent_at = now if was_sent else None
        EmailSubscription.objects.filter(pk=subscription.pk).update(last_sent_at=last_sent_at)
        for notice in notices:
            if was_sent:
                retries.finish(notice)
            else:
                retries.try_again(notice, now)


@transaction.atomic
def _claim_all(due: Notice, now: datetime) -> tuple[EmailSubscription | None, list[Notice]]:
    """The notices for one email, or none if it is too soon for another or the news is stale."""
    subscription = (
        EmailSubscription.objects.select_for_update().filter(pk=due.email_id or 0).first()
    )
    if subscription is None:
        return None, []
    waiting = subscription.notice_set.exclude(due_at=None).select_related("table")
    if subscription.last_sent_at and now < subscription.last_sent_at + LEAST_GAP:
        waiting.filter(pk=due.pk).update(due_at=subscription.last_sent_at + LEAST_GAP)
        return subscription, []
    fresh = []
    for notice in waiting:
        if is_still_news(notice, now):
            fresh.append(notice)
        else:
            retries.finish(notice)
    if due not in fresh:
        return subscription, []
    # Keeps other processes away for the length of the lease, and no longer if this one dies.
    subscription.last_sent_at = now - LEAST_GAP + LEASE
    subscription.save(update_fields=["last_sent_at"])
    return subscription, fresh
