"""Tells whether other processes are serving the same database. A process's lock dies with it."""

from typing import Final

from django.conf import settings
from django.db import connection
from filelock import ReadWriteLock, Timeout

# A process that has just been killed may take a moment to let go.
_CLAIM_TIMEOUT_SECONDS: Final = 2.0
_PROBE_TIMEOUT_SECONDS: Final = 0.1

_held: list[ReadWriteLock] = []


def claim(alone: bool) -> bool:
    """Hold the database until exit, alone or with others who share. False if that can't be had."""
    if connection.vendor == "postgresql":
        from game.server import advisory_lock  # noqa: PLC0415  # psycopg does not load on every system

        return advisory_lock.hold(alone, _CLAIM_TIMEOUT_SECONDS)
    try:
        _held.append(_lock_file(alone, _CLAIM_TIMEOUT_SECONDS))
    except Timeout:
        return False
    return True


def is_in_use() -> bool:
    if connection.vendor == "postgresql":
        from game.server import advisory_lock  # noqa: PLC0415

        return advisory_lock.is_held(_PROBE_TIMEOUT_SECONDS)
    try:
        _lock_file(True, _PROBE_TIMEOUT_SECONDS).release()
    except Timeout:
        return True
    return False


def _lock_file(alone: bool, timeout: float) -> ReadWriteLock:
    lock = ReadWriteLock(f"{settings.DATABASES['default']['NAME']}.serving")
    (lock.acquire_write if alone else lock.acquire_read)(timeout)
    return lock
