"""Plain SQL, for what runs on every move or socket: the ORM takes far longer to build a query
than the database takes to run it."""

from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def select(sql: str, *parameters: object) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))
        return list(cursor.fetchall())


def execute(sql: str, *parameters: object) -> int:
    """Returns how many rows it changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))
        return int(cursor.rowcount)


def as_utc(stored: datetime) -> datetime:
    """SQLite stores times without their zone."""
    return stored.replace(tzinfo=UTC) if stored.tzinfo is None else stored


def _adapted(parameters: tuple[Any, ...]) -> list[Any]:
    return [
        connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(each)
        if isinstance(each, datetime)
        else each
        for each in parameters
    ]
