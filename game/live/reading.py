"""Reads tables from the database."""

from collections.abc import Collection
from typing import Final

import msgspec
from django.db.models import F, Max, OuterRef, Subquery

from game.live.entries import LONG_AGO, Row
from game.live.extras import Asides, Extras, Identity, Line, Request
from game.models import ChatLine, Inspection, LogRow, Round, Seat, SeatRequest, Table, seat_names

MOST_LINES_SHOWN: Final = 50


def identity(code: str) -> Identity | None:
    found = Table.objects.filter(code=code).values_list("id", "code", "secret").first()
    return Identity(*found) if found else None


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
    rounds = Round.objects.filter(table=OuterRef("table")).order_by("-number")
    seats = list(
        Seat.objects.filter(table=table_id)
        .select_related("user")
        .annotate(
            head=LogRow.latest("version", "table"),
            assisted=Subquery(rounds.values("assisted")[:1]),
            next_table=F("table__successor__code"),
            games=F("table__earlier_games"),
            revision=F("table__revision"),
        )
    )
    return seats[0].head, Extras(
        owners=tuple(seat.owner_id for seat in seats),
        names=tuple(seat_names(seats)),
        assisted=bool(seats[0].assisted),
        next_table=seats[0].next_table,
        guests=tuple(
            seat.number for seat in seats if seat.owner_id and seat.user and seat.user.is_guest
        ),
        sharers=tuple(seat.number for seat in seats if seat.name),
        earlier_games=seats[0].games,
        earlier_wins=tuple(seat.earlier_wins for seat in seats),
        seat_ids=tuple(seat.pk for seat in seats),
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
    tables = Table.objects.filter(id__in=table_ids).annotate(head=LogRow.latest("version", "pk"))
    return list(tables.values_list("id", "head", "revision"))


def waiting_on_a_computer() -> list[str]:
    """The codes of the tables where it is a computer's turn."""
    seats = Seat.objects.filter(
        table__status=Table.Status.PLAYING, number=LogRow.latest("turn", "table")
    )
    return list(seats.exclude(kind="human").values_list("table__code", flat=True))
