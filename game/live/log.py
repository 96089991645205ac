"""The one statement that writes to the log."""

import msgspec
from django.db import connection

from game.live.entries import Row


def insert(table_id: int, row: Row, turn: int | None) -> bool:
    """False if the version is taken, which the ORM cannot tell of an insert that ignores that."""
    at = connection.ops.adapt_datetimefield_value(row.at)
    entry = msgspec.json.encode(row.entry).decode()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO game_logrow (table_id, version, entry, command, turn, created_at)"
            " VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (table_id, version) DO NOTHING",
            [table_id, row.version, entry, row.command, turn, at],
        )
        return bool(cursor.rowcount)
