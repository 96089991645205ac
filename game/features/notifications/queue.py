"""Queues a notice for each of a user's subscriptions, and says whether one is still news."""

from datetime import datetime, timedelta
from typing import Any, Final

from django.db import transaction

from game.models import EmailSubscription, Notice, PushSubscription, Seat
from game.table.chat_and_requests import nudge_gap

Kind = Notice.Kind

# Someone who gets a push usually looks soon after it, and then needs no email.
EMAIL_AFTER_PUSH: Final = timedelta(minutes=30)

_ABOUT_A_TURN: Final = (Kind.TURN, Kind.HURRY, Kind.NUDGE)


@transaction.atomic
def queue(user_id: int, news: Notice) -> None:
    """`news` is a notice with no subscription. Queuing the same news again does nothing."""
    # Locked, so that none is deleted meanwhile, and two processes take turns.
    pushes = list(PushSubscription.objects.select_for_update().filter(user=user_id).order_by("pk"))
    for push in pushes:
        _replace({"push": push}, news, timedelta())
    if news.is_about_a_slow_game or (news.night and not pushes):
        for email in EmailSubscription.objects.select_for_update().filter(
            user=user_id, confirmed=True
        ):
            _replace({"email": email}, news, EMAIL_AFTER_PUSH if pushes else timedelta())


def is_still_news(notice: Notice, now: datetime) -> bool:
    """Asked just before sending, since the player may have looked or played in the meantime."""
    if night := notice.night:
        is_to_come = now < night.start(notice.version)
        return is_to_come and night.club.members.filter(user=notice.user_id).exists()
    table = notice.table
    assert table
    owned = Seat.objects.filter(table=table, user=notice.user_id, left=False, user__is_active=True)
    seats = list(owned)
    if notice.kind in (Kind.INVITED, Kind.ASKED):
        is_open = not seats and not table.is_dealt and not table.finished_at
        return is_open and bool(table.club and table.club.members.filter(user=notice.user_id))
    if not seats:
        return False
    if notice.kind == Kind.RESULT:
        return any(seat.result_unseen for seat in seats)
    if table.finished_at or (notice.kind == Kind.JOINED and table.is_dealt):
        return False
    if notice.kind in _ABOUT_A_TURN and not any(seat.number in table.waiting_for for seat in seats):
        return False
    if notice.kind == Kind.TAKEN_OVER:
        return any(seat.kind != "human" for seat in seats)
    has_looked = any(seat.seen_version >= notice.version for seat in seats)
    return notice.kind in (Kind.HURRY, Kind.NUDGE) or not has_looked


def _replace(subscription: dict[str, Any], news: Notice, delay: timedelta) -> None:
    about: dict[str, Any] = {"table": news.table, "night": news.night}
    last = Notice.objects.filter(**subscription, **about).first()
    if last and _repeats(news, last):
        return
    columns = {name: getattr(news, name) for name in ("kind", "version", "by_seat", "created_at")}
    columns |= {"attempts": 0, "due_at": news.created_at + delay}
    Notice.objects.update_or_create(**subscription, **about, defaults=columns)


def _repeats(news: Notice, last: Notice) -> bool:
    if news.table is None:
        return news.version == last.version
    if news.kind == last.kind == Kind.NUDGE:
        return news.created_at - last.created_at < nudge_gap(news.table.days)
    if news.kind == Kind.TURN and last.kind == Kind.NUDGE:
        return news.version <= last.version
    return news.kind == last.kind and news.version <= last.version
