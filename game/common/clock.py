"""The time, as an object to pass in, so that tests of clocks and absence need not wait."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Call it from the event loop."""
        return asyncio.get_running_loop().call_later(seconds, callback)
