"""Appends to the log, and keeps the other models in step within the same transaction."""

from collections.abc import Sequence

from django.db import transaction
from msgspec import Struct

from game.store import deadlines, load_table, log, outbox, projections
from game.store.change import Change
from game.table.seat_owners import SeatOwners


class Receipt(Struct, frozen=True):
    owners: SeatOwners | None  # None after an ordinary play, which cannot change them


def append(changes: Sequence[Change]) -> list[Receipt | None]:
    """Commit the changes together. One whose version is already taken gets None."""
    if len(changes) == 1 and changes[0].is_within_a_turn:
        # One statement needs no transaction around it, which would treble its round trips.
        return [_append(changes[0])]
    with transaction.atomic():
        return [_append(change) for change in changes]


def _append(change: Change) -> Receipt | None:
    if not log.insert(change.table_id, change.row, change.state.turn):
        return None
    if change.is_within_a_turn:
        return Receipt(None)
    if not change.is_ordinary_play:
        projections.update(change)
    # Last, since a rename or a merge also locks users and seats before the table's own row.
    deadlines.update(change)
    outbox.record(change)
    return Receipt(None if change.is_ordinary_play else load_table.owners(change.table_id)[1])
