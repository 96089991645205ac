"""Tells whether other processes are serving the same database. A process's lock dies with it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

import psycopg
from django.conf import settings
from django.db import connection
from filelock import ReadWriteLock, Timeout

_ADVISORY_LOCK: Final = 0x4B44
# A process that has just been killed may take a moment to let go.
_PATIENCE_SECONDS: Final = 2.0
_CHECK_SECONDS: Final = 2.0
_BUSY: Final = (Timeout, psycopg.errors.LockNotAvailable)

_held: list[ReadWriteLock] = []


def claim(alone: bool) -> bool:
    """Hold the database until exit, alone or with others who share. False if that can't be had."""
    try:
        if connection.vendor == "sqlite":
            _held.append(_lock_file(alone, _PATIENCE_SECONDS))
        else:
            take = _postgresql_locker(alone, _PATIENCE_SECONDS)
            threading.Thread(target=_keep, args=(take(), take), daemon=True).start()
    except _BUSY:
        return False
    return True


def is_in_use() -> bool:
    try:
        if connection.vendor == "sqlite":
            _lock_file(True, 0.1).release()
        else:
            _postgresql_locker(True, 0.1)().close()
    except _BUSY:
        return True
    return False


def _lock_file(alone: bool, patience: float) -> ReadWriteLock:
    lock = ReadWriteLock(f"{settings.DATABASES['default']['NAME']}.serving")
    (lock.acquire_write if alone else lock.acquire_read)(patience)
    return lock


def _postgresql_locker(alone: bool, patience: float) -> Callable[[], psycopg.Connection[Any]]:
    parameters = connection.get_connection_params()

    def take() -> psycopg.Connection[Any]:
        holder = psycopg.connect(**parameters, autocommit=True)
        holder.execute(f"SET lock_timeout = {int(patience * 1000)}")
        holder.execute(f"SELECT pg_advisory_lock{'' if alone else '_shared'}({_ADVISORY_LOCK})")
        return holder

    return take


def _keep(holder: psycopg.Connection[Any], take: Callable[[], psycopg.Connection[Any]]) -> None:
    """PostgreSQL forgets its locks when it restarts."""
    while True:
        time.sleep(_CHECK_SECONDS)
        with suppress(psycopg.Error):
            holder.execute("SELECT 1")
        if holder.closed:
            with suppress(psycopg.Error):
                holder = take()
