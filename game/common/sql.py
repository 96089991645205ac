"""Plain SQL, for what runs on every move or socket: the ORM takes far longer to build a query
than the database takes to run it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper


def select(sql: str, *parameters: object) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(connection, parameters))
        return list(cursor.fetchall())


def execute(sql: str, *parameters: object) -> int:
    """Returns how many rows it changed."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(connection, parameters))
        return int(cursor.rowcount)


def id_list(ids: Iterable[int]) -> str:
    """For `IN (…)`. There may be more of them than a query can have parameters."""
    return ",".join(f"{each:d}" for each in ids)


def as_utc(stored: datetime) -> datetime:
    """SQLite stores times without their zone."""
    return stored.replace(tzinfo=UTC) if stored.tzinfo is None else stored


def _adapted(connection: BaseDatabaseWrapper, parameters: tuple[Any, ...]) -> list[Any]:
    return [
        connection.ops.adapt_datetimefield_value(each) if isinstance(each, datetime) else each
        for each in parameters
    ]
