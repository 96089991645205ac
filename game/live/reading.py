"""Reads tables from the database.

What runs for every socket is plain SQL, since building it with the ORM takes ten times as long as
running it.
"""

from collections.abc import Collection
from typing import Any, Final, NamedTuple

import msgspec
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F, Max

from accounts.names import told_apart
from game.live.entries import LONG_AGO, Row
from game.live.extras import Asides, Extras, Identity, Line, Request
from game.models import ChatLine, Inspection, LogRow, Seat, SeatRequest, Table
from game.models.tables import seat_name

MOST_LINES_SHOWN: Final = 50

_HEAD: Final = "(SELECT MAX(version) FROM game_logrow WHERE table_id = t.id)"
_SEATS: Final = f"""
    SELECT s.id, s.number, s.kind, s.user_id, s."left", s.name, s.earlier_wins, u.name, u.is_guest,
        {_HEAD},
        (SELECT assisted FROM game_round WHERE table_id = t.id ORDER BY number DESC LIMIT 1),
        (SELECT code FROM game_table WHERE previous_id = t.id),
        t.earlier_games, t.revision
    FROM game_table t
    JOIN game_seat s ON s.table_id = t.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE t.id = %s
    ORDER BY s.number
"""


class _SeatRow(NamedTuple):
    id: int
    number: int
    kind: str
    user_id: int | None
    left: bool
    name: str
    earlier_wins: int
    user_name: str | None
    is_guest: bool | None
    head: int
    assisted: bool | None
    next_table: str | None
    earlier_games: int
    revision: int

    @property
    def owner(self) -> int | None:
        return None if self.left else self.user_id

    @property
    def plain_name(self) -> str:
        name = (self.name or self.user_name or "") if self.user_id else ""
        return seat_name(self.number, self.kind, name, is_owned=self.owner is not None)


class TableGoneError(DatabaseError):
    """It was tidied away, or a backup was restored over it."""


def identity(code: str) -> Identity | None:
    found = _query("SELECT id, code, secret FROM game_table WHERE code = %s", code)
    return Identity(*found[0]) if found else None


def since(table_id: int, version: int) -> tuple[list[Row], Extras]:
    """The rows after `version`, and the extras as of the last of them."""
    head, latest = extras(table_id)
    if head <= version:
        return [], latest
    stored = LogRow.objects.filter(table=table_id, version__gt=version, version__lte=head)
    values = stored.order_by("version").values("version", "entry", "command", at=F("created_at"))
    return msgspec.convert(list(values), list[Row]), latest


def extras(table_id: int) -> tuple[int, Extras]:
    """The log's last version, with its extras. One query, so the two always belong together."""
    seats = [_SeatRow(*row) for row in _query(_SEATS, table_id)]
    if not seats:
        raise TableGoneError
    return seats[0].head, Extras(
        owners=tuple(seat.owner for seat in seats),
        names=tuple(told_apart([seat.plain_name for seat in seats])),
        assisted=bool(seats[0].assisted),
        next_table=seats[0].next_table,
        guests=tuple(seat.number for seat in seats if seat.owner and seat.is_guest),
        sharers=tuple(seat.number for seat in seats if seat.name),
        earlier_games=seats[0].earlier_games,
        earlier_wins=tuple(seat.earlier_wins for seat in seats),
        seat_ids=tuple(seat.id for seat in seats),
        revision=seats[0].revision,
    )


def asides(table_id: int, revision: int) -> Asides:
    """As of `revision`, or later."""
    lines = ChatLine.objects.filter(table=table_id).select_related("user").order_by("-pk")
    asked = SeatRequest.objects.filter(seat__table=table_id).select_related("user")
    inspected = Inspection.objects.filter(table=table_id).aggregate(until=Max("until"))
    return Asides(
        revision,
        chat=tuple(
            Line(line.pk, line.user_id, line.user.name, line.text, line.nudged)
            for line in reversed(lines[:MOST_LINES_SHOWN])
        ),
        requests=tuple(
            Request(r.pk, r.user_id, r.user.name, r.seat_id, r.asked_at, r.declined)
            for r in asked.order_by("pk")
        ),
        inspected_until=inspected["until"] or LONG_AGO,
    )


def versions(table_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """Each table's id, version and revision."""
    listed = ",".join(f"{table_id:d}" for table_id in table_ids)
    return _query(f"SELECT t.id, {_HEAD}, t.revision FROM game_table t WHERE t.id IN ({listed})")


def waiting_on_a_computer() -> list[str]:
    """The codes of the tables where it is a computer's turn."""
    seats = Seat.objects.filter(
        table__status=Table.Status.PLAYING, number=LogRow.latest("turn", "table")
    )
    return list(seats.exclude(kind="human").values_list("table__code", flat=True))


def _query(sql: str, *parameters: int | str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
