"""The PostgreSQL advisory lock that a process holds for as long as it serves the database."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

import psycopg
from django.db import connection

from game.common import failures

_KEY: Final = 0x4B44
_CHECK_SECONDS: Final = 2.0


def hold(exclusive: bool, timeout: float) -> bool:
    """Take the lock and keep it until the process exits. False if another process is in the way."""
    take = partial(_take, connection.get_connection_params(), exclusive, timeout)
    try:
        threading.Thread(target=_keep, args=(take(), take), daemon=True).start()
    except psycopg.errors.LockNotAvailable:
        return False
    return True


def is_held(timeout: float) -> bool:
    try:
        _take(connection.get_connection_params(), True, timeout).close()
    except psycopg.errors.LockNotAvailable:
        return True
    return False


def _take(parameters: dict[str, Any], exclusive: bool, timeout: float) -> psycopg.Connection[Any]:
    holder = psycopg.connect(**parameters, autocommit=True)
    holder.execute(f"SET lock_timeout = {int(timeout * 1000)}")
    holder.execute(f"SELECT pg_advisory_lock{'' if exclusive else '_shared'}({_KEY})")
    return holder


def _keep(holder: psycopg.Connection[Any], take: Callable[[], psycopg.Connection[Any]]) -> None:
    """Take the lock again whenever its connection is lost, as when PostgreSQL restarts."""
    while True:
        time.sleep(_CHECK_SECONDS)
        with failures.surviving("Holding the database's lock"), suppress(psycopg.Error):
            holder.execute("SELECT 1")
        if holder.closed:
            with failures.surviving("Taking the database's lock"), suppress(psycopg.Error):
                holder = take()
