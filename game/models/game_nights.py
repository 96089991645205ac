"""When a club plays next."""

from datetime import UTC, datetime, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from django.db import models

from game.models.clubs import Club

WEEK: Final = timedelta(weeks=1)


class GameNight(models.Model):
    """It is stored as the organizer's clock reads, so a weekly one keeps its hour all year.

    A change of plan replaces the row, and so drops the reminders that have not been sent.
    """

    # How long a club's page says that it is on, and how long it is in a calendar.
    LASTS: Final = timedelta(hours=2)

    club = models.OneToOneField(Club, models.CASCADE, related_name="game_night")
    day = models.DateField(help_text="Of the first one.")
    time = models.TimeField()
    zone = models.CharField(max_length=64)
    is_weekly = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, help_text="When a job should next look at it.")

    def start(self, week: int = 0) -> datetime:
        """In UTC. As in a calendar (RFC 5545), a time that happens twice means the first, and one
        that the clocks skip is read by the clock as it was before."""
        local = datetime.combine(self.day + week * WEEK, self.time, ZoneInfo(self.zone))
        return local.astimezone(UTC)

    def week_after(self, moment: datetime) -> int | None:
        """Which is the first to start after that moment, counting from 0, if any does."""
        week = max(0, (moment - self.start()) // WEEK) if self.is_weekly else 0
        while self.start(week) <= moment:
            if not self.is_weekly:
                return None
            week += 1
        return week

    def next_start(self, now: datetime) -> datetime | None:
        """Of the one that is on, or else the next."""
        week = self.week_after(now - self.LASTS)
        return None if week is None else self.start(week)
