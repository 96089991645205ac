"""Rate limits, set well above what a family on one network does. Each process counts alone."""

import hashlib
import math
import time
from contextlib import suppress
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
        key, now = self._key(who), time.time()
        # Counting from the first use, so that a burst cannot straddle two periods.
        cache.add(f"{key}:ends", now + self.seconds, timeout=self.seconds)
        cache.add(key, 0, timeout=self.seconds)
        with suppress(ValueError):  # the period ended this very moment
            if cache.incr(key) > self.most:
                wait = _in_words(cache.get(f"{key}:ends", now) - now)
                raise RefusedError("rate_limited", f"Too many {self.what}. Try again in {wait}.")

    def refund(self, who: str) -> None:
        """The use turned out not to be one that counts."""
        with suppress(ValueError):
            cache.decr(self._key(who))

    def _key(self, who: str) -> str:
        return hashlib.blake2s(f"{self.what}:{self.most}:{who}".encode()).hexdigest()


def _in_words(seconds: float) -> str:
    return (
        f"{math.ceil(seconds / 60)} minutes"
        if seconds > 90
        else f"{max(2, math.ceil(seconds))} seconds"
    )


COMMANDS: Final = Limit("commands", most=500, seconds=10)
GUESTS: Final = Limit("new guests", most=120, seconds=60)
TABLES: Final = Limit("new tables", most=120, seconds=60)
CHAT: Final = Limit("messages", most=20, seconds=20)
NUDGES: Final = Limit("nudges", most=1, seconds=10)
SEAT_REQUESTS: Final = Limit("requests for a seat", most=5, seconds=60)
# From one address for one account, so that a stranger's guesses do not lock its owner out.
WRONG_PASSWORDS: Final = Limit("wrong passwords", most=10, seconds=900)
WRONG_PASSWORDS_FROM_ADDRESS: Final = Limit("wrong passwords", most=60, seconds=900)
WRONG_PASSWORDS_FOR_ACCOUNT: Final = Limit("wrong passwords", most=100, seconds=900)
ACCOUNTS: Final = Limit("new accounts", most=30, seconds=600)
RESET_EMAILS: Final = Limit("reset emails", most=10, seconds=900)
DOWNLOADS: Final = Limit("downloads", most=5, seconds=60)
