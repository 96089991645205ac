"""Chooses the event loop, which Daphne makes as it is imported."""

import asyncio
import sys


def prefer_uvloop() -> None:
    """It takes less CPU for each move than Python's own, but does not run on Windows."""
    if sys.platform != "win32":
        import uvloop  # noqa: PLC0415

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
