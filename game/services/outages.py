"""The site's one record of outages, which every clock and deadline asks.

A change of the computer's clock is an outage too: forward, it can't be told from a sleep.
"""

from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import DateTimeField, F, Q, Value
from django.db.models.functions import Greatest

from accounts.models import Device, Eviction, Handover, UseCount, User
from game.common import metrics
from game.common.clock import Clock
from game.common.uptime import UPTIME
from game.models import (
    EmailSubscription,
    GameNight,
    Heartbeat,
    Inspection,
    LogRow,
    Membership,
    Notice,
    Outage,
    OutboxMessage,
    Round,
    Table,
    Tournament,
)
from game.table import clocks
from game.table.clocks import CLOCKS_AGREE_WITHIN, TIME_TO_RECONNECT, Period
from game.table.state import TableState

HEARTBEAT_EVERY: Final = timedelta(minutes=1)
# How soon to ask again about a wait that can't be judged, since the site is in trouble now.
ASK_AGAIN: Final = timedelta(seconds=5)
LONG_OUTAGE: Final = timedelta(minutes=15)
# Longer than any job is put off for. The longest is a turn of seven days.
LONGEST_WAIT: Final = timedelta(days=10)

_last_heartbeat: datetime | None = None


def since(began: datetime, now: datetime) -> list[Period]:
    """Those that can affect a wait that began then. If that is in the future, the last one."""
    stored = Outage.objects.values_list("began", "ended")
    if began > now + CLOCKS_AGREE_WITHIN:
        return [Period(*row) for row in stored.order_by("-ended")[:1]]
    recent = stored.filter(ended__gt=began - TIME_TO_RECONNECT)
    return [Period(*row) for row in recent.order_by("ended")]


def of_the_turn(state: TableState, now: datetime) -> list[Period]:
    return since(state.extended_at or state.clock_began, now) if state.deadline else []


def end_of_wait(began: datetime, length: timedelta, now: datetime) -> datetime:
    """When a wait is over, not counting outages. While one lasts, that is always still to come."""
    is_in_trouble = UPTIME.is_in_trouble(now)
    due = clocks.allowing_for(since(began, now), Period(began, began + length), now)
    return max(due, now + ASK_AGAIN) if is_in_trouble else due


def working_time_ago(length: timedelta, now: datetime) -> datetime:
    """The moment since which the site has worked for that long. Only what is older is old."""
    beat = Heartbeat.objects.first()
    is_stopped = beat and now - beat.worked_at > 2 * HEARTBEAT_EVERY
    moment = counted_from = beat.worked_at if beat and is_stopped else now
    moment -= length
    for began, ended in Outage.objects.order_by("-ended").values_list("began", "ended"):
        if ended > moment and began < counted_from:
            moment -= min(ended, counted_from) - began
            counted_from = began
    return moment


def last_worked() -> datetime | None:
    """None for a new site. One from before there was a heartbeat goes by its last move."""
    beat = Heartbeat.objects.values_list("worked_at", flat=True).first()
    return beat or LogRow.objects.values_list("created_at", flat=True).last()


def keep_record(clock: Clock) -> None:
    """The job that stores this process's trouble once it is over, and otherwise a heartbeat."""
    global _last_heartbeat
    is_recent = _last_heartbeat and abs(clock.now() - _last_heartbeat) < HEARTBEAT_EVERY
    if is_recent and not UPTIME.trouble_began:
        return
    with transaction.atomic():
        beat = Heartbeat.objects.select_for_update().first()
        # Read the time after the wait for the lock, and the trouble after the time. The clock can
        # jump at any moment, and the end of the outage must be by the same clock as was checked.
        now = clock.now()
        if not UPTIME.can_be_reached(now):
            return
        troubles, began = UPTIME.troubles_noted, UPTIME.trouble_began
        _store(beat, began, now)
    _last_heartbeat = now
    metrics.WRITING.worked()
    if began:
        UPTIME.note_stored(clock.now(), troubles)


@transaction.atomic
def record(began: datetime | None, clock: Clock) -> None:
    """Stores a heartbeat, and an outage until now if one `began`."""
    _store(Heartbeat.objects.select_for_update().first(), began, clock.now())


def _store(beat: Heartbeat | None, began: datetime | None, now: datetime) -> None:
    worked_at = beat.worked_at if beat else began or now
    Heartbeat.objects.update_or_create(pk=1, defaults={"worked_at": now})
    if worked_at > now + CLOCKS_AGREE_WITHIN:
        _follow_clock_back(now, by=worked_at - now)
    elif began:
        # Not from long before the last heartbeat, which may be that of a process that worked on.
        began = min(max(began, worked_at - HEARTBEAT_EVERY), now)
        Outage.objects.create(began=began, ended=now)
        # So that players see their new deadlines at once. After a short outage, those of days are
        # moved only as they fall due.
        moved = Table.objects.filter(deadline__gt=began)
        (moved.filter(days=None) if now - began < LONG_OUTAGE else moved).update(due_at=now)
    _bring_within_reach(now)


def _bring_within_reach(now: datetime) -> None:
    """Work that was timed just before the clock went back may be saved just after that was
    followed. So every heartbeat looks for it."""
    for waiting in Table, OutboxMessage, Notice, Tournament, Round:
        waiting._default_manager.filter(due_at__gt=now + LONGEST_WAIT).update(due_at=now)


def _follow_clock_back(now: datetime, by: timedelta) -> None:
    """Brings everything that was timed by the old clock within reach of the new one."""
    Outage.objects.filter(began__gt=now).delete()
    Outage.objects.filter(ended__gt=now).update(ended=now)
    Outage.objects.create(began=now, ended=now)
    Table.objects.filter(Q(due_at__gt=now) | Q(deadline__gt=now)).update(due_at=now)
    GameNight.objects.update(due_at=now)
    not_past = Greatest(F("due_at") - by, Value(now, DateTimeField()))
    for waiting in OutboxMessage, Notice, Tournament:
        waiting._default_manager.filter(due_at__gt=now).update(due_at=not_past)
    for model, time in (
        (Device, "last_seen"),
        (User, "last_seen"),
        (Eviction, "created_at"),
        (Handover, "created_at"),
        (UseCount, "period_ends"),
        (EmailSubscription, "last_sent_at"),
        (Notice, "created_at"),
        (Inspection, "until"),
        (Membership, "seen_at"),
    ):
        model._default_manager.filter(**{f"{time}__gt": now}).update(**{time: F(time) - by})
