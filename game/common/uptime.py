"""What this process has seen of its own trouble. `services/outages.py` stores it as an outage."""

from datetime import UTC, datetime, timedelta
from typing import Final

from game.common.public_address import OBSERVED

# A process that serves calls `note_awake` every second. A longer gap means that it was suspended,
# or that the computer's clock was changed.
LONGEST_PAUSE: Final = timedelta(seconds=3)


class Uptime:
    def __init__(self) -> None:
        # Counted, so that trouble which is noted while earlier trouble is being stored is kept.
        self.troubles_noted = self._troubles_stored = 0
        self._trouble_began: datetime | None = None
        self._trouble_ended = datetime.min.replace(tzinfo=UTC)
        self._awake_at: datetime | None = None

    @property
    def trouble_began(self) -> datetime | None:
        """Until that trouble is over, and stored."""
        return None if self.troubles_noted == self._troubles_stored else self._trouble_began

    def note_awake(self, now: datetime) -> None:
        if self._awake_at and (self._has_paused(now) or OBSERVED.tunnel_problem):
            self.note_trouble(min(self._awake_at, now))
        self._awake_at = now

    def note_trouble(self, began: datetime) -> None:
        self._trouble_began = min(began, self.trouble_began or began)
        self.troubles_noted += 1

    def note_stored(self, now: datetime, troubles: int) -> None:
        """`troubles` is what `troubles_noted` was before the outage was stored."""
        self._trouble_ended, self._troubles_stored = now, troubles

    def can_be_reached(self, now: datetime) -> bool:
        return not (self._has_paused(now) or OBSERVED.tunnel_problem)

    def is_in_trouble(self, now: datetime) -> bool:
        """No clock is enforced while it is."""
        return self.trouble_began is not None or not self.can_be_reached(now)

    def steady_since(self, now: datetime) -> datetime:
        return now if self.is_in_trouble(now) else self._trouble_ended

    def _has_paused(self, now: datetime) -> bool:
        return self._awake_at is not None and abs(now - self._awake_at) > LONGEST_PAUSE


UPTIME: Final = Uptime()
