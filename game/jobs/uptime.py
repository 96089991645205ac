"""Knows since when this process has been at work, so that nobody loses a turn to an outage."""

from datetime import datetime, timedelta
from typing import Final

# A longer silence means that the computer was asleep, or the database was down.
LONGEST_PAUSE: Final = timedelta(minutes=15)


class Uptime:
    def __init__(self, now: datetime) -> None:
        self.since = self._last_worked = now

    def note_working(self, now: datetime) -> None:
        if now - self._last_worked > LONGEST_PAUSE:
            self.since = now
        self._last_worked = now
