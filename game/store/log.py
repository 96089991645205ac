"""Writes and reads the rows of a table's log."""

from typing import Final

import msgspec

from game.common import sql
from game.table.entries import Entry, Row

_DECODER: Final[msgspec.json.Decoder[Entry]] = msgspec.json.Decoder(Entry)
_NO_END: Final = 2**31 - 1


def insert(table_id: int, row: Row, turn: int | None) -> bool:
    """Insert the row. Returns False if that version exists.

    The ORM's `ignore_conflicts` would not say whether the row was skipped.
    """
    return bool(
        sql.execute(
            "INSERT INTO game_logrow (table_id, version, entry, command, turn, created_at)"
            " VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (table_id, version) DO NOTHING",
            *(table_id, row.version, msgspec.json.encode(row.entry).decode()),
            *(row.command, turn, row.at),
        )
    )


def rows(table_id: int, first: int = 1, last: int | None = None) -> list[Row]:
    """The rows from version `first` to version `last`, or to the end."""
    stored = sql.select(
        "SELECT version, CAST(entry AS text), command, created_at FROM game_logrow"
        " WHERE table_id = %s AND version BETWEEN %s AND %s ORDER BY version",
        *(table_id, first, _NO_END if last is None else last),
    )
    return [
        Row(version, _DECODER.decode(entry), command, sql.as_utc(at))
        for version, entry, command, at in stored
    ]


def plain_entries(table_id: int) -> list[object]:
    """The whole log as it is stored, for an export."""
    query = "SELECT CAST(entry AS text) FROM game_logrow WHERE table_id = %s ORDER BY version"
    entries = ",".join(entry for (entry,) in sql.select(query, table_id))
    return msgspec.json.decode(f"[{entries}]", type=list)


def command_keys(table_id: int, last: int) -> list[str]:
    """The keys of the commands that made the rows up to version `last`."""
    query = "SELECT command FROM game_logrow WHERE table_id = %s AND version <= %s"
    return [key for (key,) in sql.select(query, table_id, last) if key]
