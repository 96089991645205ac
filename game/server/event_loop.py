"""Chooses the event loop, which Daphne makes as it is imported."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from game.common.workers import Arguments


def prefer_uvloop() -> None:
    """It takes less CPU for each move than Python's own, but does not run on Windows."""
    if sys.platform == "win32":
        return
    import uvloop  # noqa: PLC0415

    class Loop(uvloop.Loop):
        """Reports a socket that was reset as ready to write, as Python's own loop does.

        uvloop lets such a socket be read once more, and then raises if asked to watch it. When
        that read gives the client's last message, Twisted learns of the reset only by writing.
        """

        def add_writer(
            self, fd: Any, callback: Callable[[*Arguments], Any], *args: *Arguments
        ) -> None:
            try:
                super().add_writer(fd, callback, *args)
            except RuntimeError:
                self.call_soon(callback, *args)

    class Policy(uvloop.EventLoopPolicy):  # type: ignore[misc]
        def new_event_loop(self) -> Loop:
            return Loop()

    asyncio.set_event_loop_policy(Policy())
