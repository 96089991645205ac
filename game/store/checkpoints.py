"""Stores a table's state at each deal, so that a round is read without the rounds before it.

A first round needs none. A missing or outdated checkpoint only makes reading slower.
"""

from collections.abc import Iterator
from typing import Final

import msgspec
from django.db.models import Exists, OuterRef

from game.common import sql
from game.models import Checkpoint, Round
from game.store import log
from game.table.entries import Dealt, Row
from game.table.reducer import advance
from game.table.state import TableState

# Raise it when `TableState` changes, or the reducer gives another state for the same log.
# Older checkpoints are then ignored, and housekeeping makes them again.
FORMAT: Final = 8

_DECODER: Final = msgspec.json.Decoder(TableState)
_NO_LIMIT: Final = 2**31 - 1


def save(table_id: int, state: TableState) -> None:
    """`state` is the one just after a deal."""
    number = state.steps[-1].match.round
    if number > 1:
        row = Checkpoint(table_id=table_id, round=number, version=state.version, format=FORMAT)
        row.state = msgspec.json.encode(state).decode()
        Checkpoint.objects.bulk_create(
            [row],
            update_conflicts=True,
            unique_fields=["table", "round"],
            update_fields=["format", "state"],
        )


def latest(table_id: int, by_round: int = _NO_LIMIT, by_version: int = _NO_LIMIT) -> TableState:
    """The last checkpoint that is no later than that round and version, or else the empty state."""
    found = sql.select(
        "SELECT state FROM game_checkpoint WHERE table_id = %s AND format = %s"
        " AND round <= %s AND version <= %s ORDER BY round DESC LIMIT 1",
        *(table_id, FORMAT, by_round, by_version),
    )
    return _DECODER.decode(found[0][0]) if found else TableState()


def replay_round(table_id: int, number: int) -> Iterator[tuple[Row, TableState]]:
    """Each row from that round's deal until the next deal, with the state after it."""
    state = latest(table_id, by_round=number)
    later = Checkpoint.objects.filter(table=table_id, round__gt=number).order_by("round")
    for row in log.rows(table_id, state.version, later.values_list("version", flat=True).first()):
        state = advance(state, row) if row.version > state.version else state
        if state.match and state.match.round > number:
            return
        if state.match and state.match.round == number:
            yield row, state


def end_of_round(table_id: int, number: int) -> TableState:
    """The state as a finished round was scored."""
    states = (state for _, state in replay_round(table_id, number))
    return next(state for state in states if state.steps[-1].match.position.over)


def tables_to_rebuild() -> list[int]:
    current = Checkpoint.objects.filter(
        table=OuterRef("table"), round=OuterRef("number"), format=FORMAT
    )
    lacking = Round.objects.filter(~Exists(current), number__gt=1)
    return list(lacking.order_by("-table").values_list("table", flat=True).distinct())


def rebuild(table_id: int) -> None:
    state = TableState()
    for row in log.rows(table_id):
        state = advance(state, row)
        if isinstance(row.entry, Dealt):
            save(table_id, state)
