"""Sends the notices that are due to browsers' push services."""

import hashlib
import json
import logging
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Final
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import F
from django.utils import translation

from accounts.limits import SharedRate
from game.common import failures
from game.common.clock import Clock
from game.common.messages import msg
from game.common.translation import translate
from game.features.notifications import retries, subscriptions, web_push
from game.features.notifications.queue import is_still_news
from game.features.notifications.wording import wording
from game.jobs.claims import claim_due
from game.models import Notice, PushSubscription, ServiceStatus

logger = logging.getLogger(__name__)

LEASE: Final = timedelta(seconds=30)
AT_ONCE: Final = 128
AT_ONCE_TO_ONE_SERVICE: Final = 16
LOOK_AGAIN_SECONDS: Final = 0.5
# Microsoft answers 406 where the others answer 429.
_THROTTLED: Final = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)
# Then the subscription is dropped. Its browser subscribes again at its next visit.
MOST_REFUSALS: Final = 3
# For each browser. Past it, notices wait, and meanwhile newer ones replace them.
PUSHES: Final = SharedRate(msg("Too many notifications."), most=20, minutes=10)
WAIT_PAST_THE_LIMIT: Final = timedelta(minutes=5)
# How long a push service keeps one for a phone that is off.
SLOW_NEWS_LASTS: Final = timedelta(days=7)
LIVE_NEWS_LASTS: Final = timedelta(hours=1)

_SENDERS: Final = ThreadPoolExecutor(AT_ONCE, "push")


def send_due(clock: Clock) -> None:
    """Each service has its own share of the senders, so one that hangs holds up no other."""
    sending: dict[Future[web_push.Answer], Notice] = {}
    while _start_sending(sending, clock):
        for answer in wait(sending, LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
            notice = sending.pop(answer)
            with failures.surviving(f"A push to browser {notice.push_id}"):
                _record(notice, answer.result(), clock)


def _start_sending(sending: dict[Future[web_push.Answer], Notice], clock: Clock) -> bool:
    """Adds the due notices for which there is room. Returns whether any is being sent."""
    busy = Counter(web_push.origin_of(each.push.endpoint) for each in sending.values() if each.push)
    while len(sending) < AT_ONCE:
        waiting = Notice.objects.exclude(push=None).select_related("push", "table")
        for origin in (each for each in busy if busy[each] >= AT_ONCE_TO_ONE_SERVICE):
            waiting = waiting.exclude(push__endpoint__startswith=f"{origin}/")
        for notice in claim_due(waiting, clock, LEASE):
            origin = web_push.origin_of(notice.push.endpoint)
            with failures.surviving(f"A push to browser {notice.push_id}"):
                if answer := _send(notice, clock.now()):
                    sending[answer], busy[origin] = notice, busy[origin] + 1
            if busy[origin] >= AT_ONCE_TO_ONE_SERVICE or len(sending) >= AT_ONCE:
                break
        else:
            break
    return bool(sending)


def _send(notice: Notice, now: datetime) -> Future[web_push.Answer] | None:
    subscription, subject = notice.push, notice.subject
    assert subscription
    if not is_still_news(notice, now) or not web_push.is_push_service(subscription.endpoint):
        retries.finish(notice)
        return None
    if not notice.attempts and PUSHES.add(str(subscription.pk)).uses > PUSHES.most:
        notice.unless_replaced.update(due_at=now + WAIT_PAST_THE_LIMIT)
        return None
    with translation.override(subscription.language):
        title, body = map(translate, wording(notice, subscription.user_id, now))
    url = (settings.PUBLIC_URL or subscription.site) + subject.get_absolute_url()
    content = {"kind": notice.kind, "title": title, "body": body, "url": url, "tag": subject.code}
    payload = json.dumps(content, ensure_ascii=False).encode()
    # The service can read a topic, so it is not the table's code.
    topic = hashlib.sha256(f"{subscription.auth}{subject.code}".encode()).hexdigest()[:32]
    lasts = SLOW_NEWS_LASTS if notice.is_about_a_slow_game else LIVE_NEWS_LASTS
    if notice.night:
        lasts = notice.night.start(notice.version) - now
    return _SENDERS.submit(web_push.post, web_push.site_key(), subscription, payload, topic, lasts)


def _record(notice: Notice, answer: web_push.Answer, clock: Clock) -> None:
    assert notice.push
    status, service = answer.status, urlsplit(notice.push.endpoint).hostname
    subscription = PushSubscription.objects.filter(pk=notice.push.pk)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        subscriptions.remove(subscription)
        return
    was_sent = HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES
    may_pass = status in (0, *_THROTTLED) or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if may_pass or (answer.clocks_differ and not was_sent):
        retries.try_again(notice, clock.now(), answer.retry_after_seconds)
    else:
        retries.finish(notice)
        subscription.update(refusals=0 if was_sent else F("refusals") + 1)
        subscriptions.remove(subscription.filter(refusals__gte=MOST_REFUSALS))
    problem = ""
    if not was_sent:
        problem = f"{service} answered {status}." if status else f"{service} can't be reached."
        logger.info("A push failed: %s", problem)
    ServiceStatus.record("push", problem)
