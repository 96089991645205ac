"""Appends to the log, and keeps the other models in step within the same transaction."""

from collections.abc import Sequence

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from game import codes
from game.engine.match import Match
from game.live import reading
from game.live.entries import (
    Acted,
    Assigned,
    Dealt,
    Left,
    Opened,
    Rematched,
    Row,
    Sat,
    SeatKind,
    Settings,
    Undid,
)
from game.live.extras import Extras
from game.live.state import TableState
from game.models import Round, Seat, Table


class Change(Struct, frozen=True):
    table_id: int
    row: Row
    state: TableState  # once the row is applied
    user_id: int | None


class Receipt(Struct, frozen=True):
    extras: Extras | None  # None after an ordinary play, which touches only the log


def host_table(user_id: int, kinds: Sequence[SeatKind], settings: Settings) -> Table:
    """Make a table with its host in the first seat."""
    seats = [(kind, None if number else user_id) for number, kind in enumerate(kinds)]
    return _open_table(seats, settings, host=0)


@transaction.atomic
def _open_table(
    seats: Sequence[tuple[SeatKind, int | None]],
    settings: Settings,
    host: int,
    previous_id: int | None = None,
) -> Table:
    """Make a table from each seat's kind and owner."""
    created = False
    while not created:
        table, created = Table.objects.get_or_create(
            code=codes.new_code(),
            defaults={"scoring": settings.rules.scoring, "previous_id": previous_id},
        )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, kind=kind, user_id=owner)
        for number, (kind, owner) in enumerate(seats)
    )
    taken = tuple(number for number, (_, owner) in enumerate(seats) if owner is not None)
    opened = Opened(tuple(kind for kind, _ in seats), taken, host, settings)
    _insert(table.pk, Row(1, opened), turn=None)
    return table


@transaction.atomic
def append(changes: Sequence[Change]) -> list[Receipt | None]:
    """Commit the changes together. One whose version is already taken gets None."""
    return [_append(change) for change in changes]


def mark_assisted(table_id: int, state: TableState) -> None:
    _current_round(table_id, state).update(assisted=True)


def _append(change: Change) -> Receipt | None:
    if not _insert(change.table_id, change.row, change.state.turn):
        return None
    if isinstance(change.row.entry, Acted) and change.state.phase == "playing":
        return Receipt(None)
    _update_models(change)
    return Receipt(reading.extras(change.table_id)[1])


def _insert(table_id: int, row: Row, turn: int | None) -> bool:
    # The ORM cannot say whether an insert that ignores conflicts added its row.
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    entry = msgspec.json.encode(row.entry).decode()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO game_logrow (table_id, version, entry, command, turn, created_at)"
            " VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (table_id, version) DO NOTHING",
            [table_id, row.version, entry, row.command, turn, now],
        )
        return bool(cursor.rowcount)


def _update_models(change: Change) -> None:
    table_id, state = change.table_id, change.state
    seats = Seat.objects.filter(table=table_id)
    match change.row.entry:
        case Sat(seat):
            seats.filter(number=seat).update(user=change.user_id)
        case Left(seat) if state.match:
            seats.filter(number=seat).update(kind=state.seats[seat].kind, left=True)
        case Left(seat) | Assigned(seat):
            seats.filter(number=seat).update(kind=state.seats[seat].kind, user=None)
        case Dealt():
            _begin_round(change)
        case Acted():
            _finish_round(table_id, state)
        case Undid() if state.undo == "free":
            mark_assisted(table_id, state)
        case Rematched(seat):
            _open_successor(table_id, state, host=seat)


def _begin_round(change: Change) -> None:
    number = _match(change.state).round
    Round.objects.create(table_id=change.table_id, number=number)
    if number > 1:
        return
    Table.objects.filter(pk=change.table_id).update(status=Table.Status.PLAYING)
    seats = Seat.objects.filter(table=change.table_id)
    seats.exclude(number__in=change.state.dealt_from).delete()
    for new, old in enumerate(change.state.dealt_from):
        seats.filter(number=old).update(number=new)


def _finish_round(table_id: int, state: TableState) -> None:
    match, now = _match(state), timezone.now()
    result = match.results[-1]
    _current_round(table_id, state).update(
        winners=result.winners, points=result.points, blocked=result.blocked, finished_at=now
    )
    for number, total in enumerate(match.totals):
        won = number in (match.winners or ())
        Seat.objects.filter(table=table_id, number=number).update(score=total, won=won)
    if state.phase == "finished":
        Table.objects.filter(pk=table_id).update(status=Table.Status.FINISHED, finished_at=now)


def _open_successor(table_id: int, state: TableState, host: int) -> None:
    """Whoever asked is the host, being the one person who is sure to be there."""
    Table.objects.filter(pk=table_id, status=Table.Status.PLAYING).update(
        status=Table.Status.ABANDONED, finished_at=timezone.now()
    )
    stored = Seat.objects.filter(table=table_id)
    seats = [(seat.kind, row.owner_id) for seat, row in zip(state.seats, stored, strict=True)]
    if sum(kind == "human" for kind, _ in seats) > 1:
        # Among friends, someone new may have turned up.
        seats += [("human", None)] * (state.settings.rules.most_players - len(seats))
    _open_table(seats, state.settings, host, previous_id=table_id)


def _current_round(table_id: int, state: TableState) -> QuerySet[Round]:
    return Round.objects.filter(table=table_id, number=_match(state).round)


def _match(state: TableState) -> Match:
    return state.steps[-1].match
