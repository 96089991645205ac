"""Pages that take real work, such as replaying a log, do it one at a time and within a limit.

Python runs one thread at a time, so each page at work slows every move that the process serves.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from django.db import connection
from django.http import HttpRequest

from game.common import limits
from game.common.views import address_of

_WORKING: Final = threading.Lock()
# Each address queues at one of these first, so that its many requests get one place in line.
_BY_ADDRESS: Final = tuple(threading.Lock() for _ in range(256))


@contextmanager
def limited(request: HttpRequest) -> Iterator[None]:
    """Waits its turn, and counts the time taken against the address. Raises RefusedError."""
    address = address_of(request)
    limits.COSTLY_PAGES.spend(address)
    with turn(address):
        limits.COSTLY_MILLISECONDS.check(address)
        began = time.thread_time()
        try:
            yield
        finally:
            limits.COSTLY_MILLISECONDS.add(address, round(1000 * (time.thread_time() - began)))


@contextmanager
def turn(address: str) -> Iterator[None]:
    if _WORKING.locked():
        release_connection()
    with _BY_ADDRESS[hash(address) % len(_BY_ADDRESS)], _WORKING:
        yield


def release_connection() -> None:
    """Before a wait, since PostgreSQL's pool has fewer connections than there may be waiters."""
    if not connection.in_atomic_block:
        connection.close()
