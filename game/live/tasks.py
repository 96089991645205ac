"""Background tasks that outlive the socket which started them."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError

logger = logging.getLogger(__name__)

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    # `DatabaseThreads` has told of an outage, and whatever was missed is caught up on after it.
    if error and not isinstance(error, DatabaseError):
        logger.error("A background task failed.", exc_info=error)
