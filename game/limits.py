"""Rate limits, set well above what a family on one network does. Each process counts alone."""

import time
from dataclasses import dataclass
from typing import Final

from django.conf import settings
from django.core.cache import cache

from game.refusals import RefusedError


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int

    def spend(self, who: str) -> None:
        """Count one use, and raise RefusedError if it is one too many."""
        if not settings.RATE_LIMITS:
            return
        key = f"{self.what}:{who}:{int(time.time() / self.seconds)}".replace(" ", "-")
        cache.add(key, 0, timeout=2 * self.seconds)
        if cache.incr(key) > self.most:
            message = f"Too many {self.what}. Try again in {self.seconds} seconds."
            raise RefusedError("rate_limited", message)


COMMANDS: Final = Limit("commands", most=500, seconds=10)
GUESTS: Final = Limit("new guests", most=120, seconds=60)
TABLES: Final = Limit("new tables", most=120, seconds=60)
