"""Keeps on a table's row whom it waits for and until when, so that what is due can be queried."""

from datetime import datetime, timedelta
from typing import Final

import msgspec

from game.common import sql
from game.store.change import Change
from game.table import autoplay, clocks
from game.table.state import TableState

# A process that has the table open plays for the computers well within this.
COMPUTERS_OVERDUE_AFTER: Final = timedelta(seconds=5)

_UPDATE: Final = "UPDATE game_table SET waiting_for = %s, deadline = %s, due_at = %s WHERE id = %s"


def update(change: Change) -> None:
    if change.ends_a_turn or _awaited(change.state) != _awaited(change.before):
        sql.execute(_UPDATE, *_columns(change.state, change.row.at), change.table_id)


def release(
    table_id: int,
    state: TableState,
    claimed_until: datetime,
    now: datetime,
    again_at: datetime | None,
) -> None:
    """End a job's claim on a table, unless a change has already rewritten these columns."""
    seats, deadline, usual = _columns(state, now)
    query = f"{_UPDATE} AND due_at = %s"
    sql.execute(query, seats, deadline, again_at or usual, table_id, claimed_until)


def _awaited(state: TableState) -> tuple[list[int], datetime | None, bool]:
    return state.waiting_for, state.deadline, autoplay.is_due_for_a_person(state)


def _columns(state: TableState, now: datetime) -> tuple[str, datetime | None, datetime | None]:
    seats, deadline, computers_go_on = _awaited(state)
    due_at = now + COMPUTERS_OVERDUE_AFTER if computers_go_on else None
    listed = msgspec.json.encode(seats).decode()
    return listed, deadline, clocks.unattended_deadline(state) or due_at
