"""Sets a club's game night, and reminds its members."""

from datetime import datetime, time, timedelta
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from game.common import failures
from game.common.clock import Clock
from game.features.clubs import membership
from game.features.notifications.queue import queue
from game.jobs.claims import claim_due
from game.models import Club, GameNight, Notice

REMIND_BEFORE: Final = timedelta(hours=1)
LEASE: Final = timedelta(minutes=1)


class Upcoming(NamedTuple):
    start: datetime
    is_on: bool
    is_weekly: bool
    zone: ZoneInfo  # in which it was set

    @property
    def city(self) -> str:
        return city_of(self.zone.key)

    @property
    def time_there(self) -> time | None:
        """In its own zone, unless the reader's clock says the same."""
        there = self.start.astimezone(self.zone)
        return None if there.utcoffset() == timezone.localtime(there).utcoffset() else there.time()


def city_of(zone: str) -> str:
    """As the zone's id has it, in every language."""
    return zone.rpartition("/")[2].replace("_", " ")


def upcoming(club: Club) -> Upcoming | None:
    night, now = getattr(club, "game_night", None), timezone.now()
    if night and (start := night.next_start(now)):
        return Upcoming(start, start <= now, night.is_weekly, ZoneInfo(night.zone))
    return None


@transaction.atomic
def plan(club: Club, new: GameNight) -> None:
    """Saving the same plan again changes nothing, and so reminds nobody twice."""
    now, planned = timezone.now(), GameNight.objects.filter(club=membership.lock(club))
    old = planned.filter(time=new.time, zone=new.zone, is_weekly=new.is_weekly).first()
    if not old or old.next_start(now) != new.next_start(now):
        planned.delete()
        new.club_id, new.due_at = club.pk, now
        new.save()


@transaction.atomic
def call_off(club: Club) -> None:
    GameNight.objects.filter(club=membership.lock(club)).delete()


def remind_due(clock: Clock) -> None:
    for night in claim_due(GameNight.objects.select_related("club"), clock, LEASE):
        with failures.surviving(f"The reminder of club {night.club_id}"):
            _remind(night, clock.now())


@transaction.atomic
def _remind(night: GameNight, now: datetime) -> None:
    """It goes by the next night to come, so one that began during an outage gets no reminder."""
    club, stored = membership.lock(night.club), GameNight.objects.filter(pk=night.pk)
    week = night.week_after(now)
    if week is None:
        stored.update(due_at=None)
    elif now < night.start(week) - REMIND_BEFORE:
        stored.update(due_at=night.start(week) - REMIND_BEFORE)
    elif stored.update(due_at=night.start(week)):
        reminder = Notice(night=night, kind=Notice.Kind.GAME_NIGHT, version=week, created_at=now)
        for user_id in sorted(club.member_ids):
            queue(user_id, reminder)
