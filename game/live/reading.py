"""Reads tables from the database.

What runs for every socket is plain SQL, since building it with the ORM takes ten times as long as
running it.
"""

from collections.abc import Collection
from typing import Any, Final, NamedTuple

import msgspec
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Exists, F, Max, OuterRef

from game.live.entries import LONG_AGO, Row
from game.live.extras import Asides, Extras, Identity, Line, Request, TallyLine
from game.models import (
    ChatLine,
    FormerOwner,
    Inspection,
    LogRow,
    PastWinner,
    Seat,
    SeatRequest,
    Table,
    seat_names,
)

MOST_LINES_SHOWN: Final = 50

_HEAD: Final = "(SELECT MAX(version) FROM game_logrow WHERE table_id = t.id)"
_SEATS: Final = f"""
    SELECT s.id, s.number, s.kind, s.user_id, s.next_user_id, s."left", s.name,
        s.shares_device, s.earlier_wins, u.is_guest,
        {_HEAD},
        (SELECT assisted FROM game_round WHERE table_id = t.id ORDER BY number DESC LIMIT 1),
        (SELECT code FROM game_table WHERE previous_id = t.id),
        EXISTS (SELECT 1 FROM game_formerowner WHERE seat_id = s.id),
        EXISTS (SELECT 1 FROM game_pastwinner WHERE table_id = t.id),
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
    next_user_id: int | None
    left: bool
    name: str
    shares_device: bool
    earlier_wins: int
    is_guest: bool | None
    head: int
    assisted: bool | None
    next_table: str | None
    has_former_owners: bool
    has_past_winners: bool
    earlier_games: int
    revision: int

    @property
    def owner(self) -> int | None:
        return None if self.left else self.user_id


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
        names=tuple(seat_names(seats)),
        assisted=bool(seats[0].assisted),
        next_table=seats[0].next_table,
        guests=tuple(seat.number for seat in seats if seat.owner and seat.is_guest),
        sharers=tuple(seat.number for seat in seats if seat.shares_device),
        earlier_games=seats[0].earlier_games,
        earlier_wins=tuple(seat.earlier_wins for seat in seats),
        past_winners=_past_winners(table_id) if seats[0].has_past_winners else (),
        next_owners=tuple(seat.next_user_id for seat in seats),
        former_owners=_former_owners(seats),
        seat_ids=tuple(seat.id for seat in seats),
        revision=seats[0].revision,
    )


def _past_winners(table_id: int) -> tuple[TallyLine, ...]:
    found = PastWinner.objects.filter(table=table_id)
    return tuple(TallyLine(winner.name or "Someone", winner.wins) for winner in found)


def _former_owners(seats: list[_SeatRow]) -> tuple[tuple[int, int], ...]:
    numbers = {seat.id: seat.number for seat in seats if seat.has_former_owners}
    claims = FormerOwner.objects.filter(seat__in=numbers) if numbers else ()
    return tuple((numbers[claim.seat_id], claim.user_id) for claim in claims)


def asides(table_id: int, revision: int) -> Asides:
    """As of `revision`, or later."""
    lines = ChatLine.objects.filter(table=table_id).order_by("-pk")
    asked = SeatRequest.objects.filter(seat__table=table_id)
    inspected = Inspection.objects.filter(table=table_id).aggregate(until=Max("until"))
    return Asides(
        revision,
        chat=tuple(
            Line(line.pk, line.user_id, line.name, line.text, line.nudged)
            for line in reversed(lines[:MOST_LINES_SHOWN])
        ),
        requests=tuple(
            Request(r.pk, r.user_id, r.name, r.seat_id, r.asked_at, r.declined)
            for r in asked.order_by("pk")
        ),
        inspected_until=inspected["until"] or LONG_AGO,
    )


def versions(table_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """Each table's id, version and revision."""
    listed = ",".join(f"{table_id:d}" for table_id in table_ids)
    return _query(f"SELECT t.id, {_HEAD}, t.revision FROM game_table t WHERE t.id IN ({listed})")


def waiting_on_a_computer() -> list[str]:
    """The codes of the tables where a person is playing, and it is a computer's turn."""
    people = Seat.objects.filter(table=OuterRef("table"), kind="human")
    seats = Seat.objects.filter(
        Exists(people), table__status=Table.Status.PLAYING, number=LogRow.latest("turn", "table")
    )
    return list(seats.exclude(kind="human").values_list("table__code", flat=True))


def _query(sql: str, *parameters: int | str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
