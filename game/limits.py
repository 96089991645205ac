"""Limits, set well above what a class on one network does. Each process counts alone."""

import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from django.conf import settings

from game import metrics
from game.refusals import RefusedError

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Period:
    ends: float
    uses: int = 0


class Rate:
    """At most so many uses in a period, which begins with the first of them."""

    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what, self.most, self.seconds = what, most, seconds
        self._periods: dict[str, _Period] = {}
        self._next_sweep = 0.0
        self._lock = threading.Lock()

    def spend(self, who: str) -> None:
        """Count one use, and raise RefusedError if it is one too many."""
        self.add(who, 1)
        self.check(who)

    def add(self, who: str, uses: int) -> None:
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            now = time.monotonic()
            if now >= self._next_sweep:
                self._periods = {k: p for k, p in self._periods.items() if p.ends > now}
                self._next_sweep = now + self.seconds
            period = self._current(who) or _Period(now + self.seconds)
            self._periods[who] = period
            period.uses += uses

    def check(self, who: str) -> None:
        """Raise RefusedError if the limit has been passed, without counting a use."""
        if period := self._current(who):
            check_rate(self.what, self.most, period.uses, period.ends - time.monotonic())

    def is_spent(self, who: str) -> bool:
        period = self._current(who)
        return period is not None and period.uses >= self.most

    def clear(self) -> None:
        self._periods = {}

    def _current(self, who: str) -> _Period | None:
        period = self._periods.get(who)
        return period if period and period.ends > time.monotonic() else None


class Capacity:
    """At most so many at once. For the event loop only."""

    def __init__(self, what: str, most: int) -> None:
        self.what, self.most = what, most
        self._held: Counter[str] = Counter()

    @contextmanager
    def holding(self, who: str) -> Iterator[None]:
        if settings.RATE_LIMITS and self._held[who] >= self.most:
            raise _refusal(self.what, "Close some tabs.")
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]


def check_rate(what: str, most: int, uses: int, seconds_left: float) -> None:
    if uses == most + 1:
        logger.info("Someone has passed the limit of %s %s.", most, what)
    if uses > most:
        raise _refusal(what, f"Try again in {_in_words(seconds_left)}.")


def _refusal(what: str, remedy: str) -> RefusedError:
    metrics.LIMITS.labels(what).inc()
    return RefusedError("rate_limited", f"Too many {what}. {remedy}")


def _in_words(seconds: float) -> str:
    if seconds > 90:
        return f"{math.ceil(seconds / 60)} minutes"
    return f"{max(2, math.ceil(seconds))} seconds"


OPEN_SOCKETS: Final = Capacity("open tables from this network", most=300)
NEW_SOCKETS: Final = Rate("new connections", most=1200, seconds=60)
COMMANDS: Final = Rate("commands", most=500, seconds=10)
COMMANDS_FROM_ADDRESS: Final = Rate("commands from this network", most=4000, seconds=10)
GUESTS: Final = Rate("new guests", most=120, seconds=60)
TABLES: Final = Rate("new tables", most=120, seconds=60)
WRONG_CODES: Final = Rate("wrong table codes", most=180, seconds=900)
COSTLY_PAGES: Final = Rate("replays and other slow pages", most=300, seconds=60)
COSTLY_MILLISECONDS: Final = Rate("long replays", most=15_000, seconds=60)
HINTS: Final = Rate("hints", most=40, seconds=20)
HINTS_FROM_ADDRESS: Final = Rate("hints from this network", most=400, seconds=20)
CHAT: Final = Rate("messages", most=20, seconds=20)
NUDGES: Final = Rate("nudges", most=1, seconds=10)
SEAT_REQUESTS: Final = Rate("requests for a seat", most=5, seconds=60)
DOWNLOADS: Final = Rate("downloads", most=5, seconds=60)
