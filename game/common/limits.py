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

from game.common import metrics
from game.common.errors import RefusedError
from game.common.messages import Message, msg, plural_msg

logger = logging.getLogger(__name__)

# A backup is uploaded in pieces of this size, so that no request's body needs to be large.
UPLOAD_PIECE_BYTES: Final = 1024 * 1024


@dataclass(slots=True)
class _Period:
    ends: float
    uses: int = 0


class Limit:
    def __init__(self, complaint: Message, most: int) -> None:
        self.most, self._complaint = most, complaint
        # For the log and the metrics: "new tables".
        self.label = str(complaint).removeprefix("Too many ").removesuffix(".")

    def refusal(self, remedy: Message) -> RefusedError:
        metrics.LIMITS.labels(self.label).inc()
        message = msg("{problem} {remedy}", problem=self._complaint, remedy=remedy)
        return RefusedError("rate_limited", message)


class Rate(Limit):
    """At most so many uses in a period, which begins with the first of them."""

    def __init__(self, complaint: Message, most: int, seconds: int) -> None:
        super().__init__(complaint, most)
        self.seconds = seconds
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
            check_rate(self, period.uses, period.ends - time.monotonic())

    def is_spent(self, who: str) -> bool:
        period = self._current(who)
        return period is not None and period.uses >= self.most

    def clear(self) -> None:
        self._periods = {}

    def _current(self, who: str) -> _Period | None:
        period = self._periods.get(who)
        return period if period and period.ends > time.monotonic() else None


class Capacity(Limit):
    """At most so many at once. For the event loop only."""

    def __init__(self, complaint: Message, most: int) -> None:
        super().__init__(complaint, most)
        self._held: Counter[str] = Counter()

    @contextmanager
    def holding(self, who: str) -> Iterator[None]:
        if settings.RATE_LIMITS and self._held[who] >= self.most:
            raise self.refusal(msg("Close some tabs."))
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]


def check_rate(limit: Limit, uses: int, seconds_left: float) -> None:
    """Raise RefusedError if `uses` is past the limit, and log the first time that it is."""
    if uses == limit.most + 1:
        logger.info("Someone has passed the limit of %s %s.", limit.most, limit.label)
    if uses > limit.most:
        raise limit.refusal(_try_again_in(seconds_left))


def _try_again_in(seconds: float) -> Message:
    if seconds > 90:
        minutes = math.ceil(seconds / 60)
        return plural_msg("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
    whole = max(2, math.ceil(seconds))
    return plural_msg("Try again in {count} second.", "Try again in {count} seconds.", whole)


OPEN_REQUESTS: Final = Capacity(msg("Too many requests at once from this network."), most=250)
OPEN_SOCKETS: Final = Capacity(msg("Too many open tables from this network."), most=300)
OPEN_PAGES: Final = Capacity(msg("Too many pages open on this network."), most=300)
NEW_SOCKETS: Final = Rate(msg("Too many new connections."), most=1200, seconds=60)
COMMANDS: Final = Rate(msg("Too many commands."), most=500, seconds=10)
COMMANDS_FROM_ADDRESS: Final = Rate(msg("Too many commands from this network."), 4000, seconds=10)
GUESTS: Final = Rate(msg("Too many new guests."), most=120, seconds=60)
TABLES: Final = Rate(msg("Too many new tables."), most=120, seconds=60)
WRONG_CODES: Final = Rate(msg("Too many wrong table codes."), most=180, seconds=900)
COSTLY_PAGES: Final = Rate(msg("Too many replays and other slow pages."), most=300, seconds=60)
COSTLY_MILLISECONDS: Final = Rate(msg("Too many long replays."), most=15_000, seconds=60)
HINTS: Final = Rate(msg("Too many hints."), most=40, seconds=20)
HINTS_FROM_ADDRESS: Final = Rate(msg("Too many hints from this network."), most=400, seconds=20)
CHAT: Final = Rate(msg("Too many messages."), most=20, seconds=20)
NUDGES: Final = Rate(msg("Too many nudges."), most=1, seconds=10)
SEAT_REQUESTS: Final = Rate(msg("Too many requests for a seat."), most=5, seconds=60)
DOWNLOADS: Final = Rate(msg("Too many downloads."), most=5, seconds=60)
SUBSCRIPTIONS: Final = Rate(msg("Too many changes to notifications."), most=30, seconds=60)
CLUBS: Final = Rate(msg("Too many new clubs and tournaments."), most=30, seconds=3600)
CLUB_AND_LOBBY_CHANGES: Final = Rate(msg("Too many changes."), most=60, seconds=60)
LIVE_PAGES: Final = Rate(msg("Too many pages open on this network."), most=6000, seconds=60)
QUICK_GAMES: Final = Rate(msg("Too many searches for a game."), most=20, seconds=60)
REPORTS: Final = Rate(msg("Too many blocks and reports."), most=30, seconds=3600)
