"""Appends to the log, and keeps the other models in step within the same transaction."""

from collections.abc import Sequence

from django.db import transaction
from msgspec import Struct

from game.live import bookkeeping, reading
from game.live.change import Change
from game.live.extras import Extras
from game.live.log import insert


class Receipt(Struct, frozen=True):
    extras: Extras | None  # None after an ordinary play, which touches only the log


def append(changes: Sequence[Change]) -> list[Receipt | None]:
    """Commit the changes together. One whose version is already taken gets None."""
    if len(changes) == 1 and changes[0].is_ordinary_play:
        # One statement needs no transaction around it, which would treble its round trips.
        return [_append(changes[0])]
    with transaction.atomic():
        return [_append(change) for change in changes]


def _append(change: Change) -> Receipt | None:
    if not insert(change.table_id, change.row, change.state.turn):
        return None
    if change.is_ordinary_play:
        return Receipt(None)
    bookkeeping.follow(change)
    return Receipt(reading.extras(change.table_id)[1])
