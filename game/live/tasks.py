"""Background tasks that outlive the socket which started them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError

from game.common import failures

logger = logging.getLogger(__name__)

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def repeat(name: str, seconds: float, work: Callable[[], Awaitable[None] | None]) -> None:
    """Does the work every so often for as long as the process lives, whatever it raises."""

    async def forever() -> None:
        while True:
            await asyncio.sleep(seconds)
            with failures.surviving(name):
                if started := work():
                    await started

    spawn(forever())


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    # `DatabaseThreads` has told of an outage, and whatever was missed is caught up on after it.
    if error and not isinstance(error, DatabaseError):
        logger.error("A background task failed.", exc_info=error)
