"""Reads tables from the database."""

from collections.abc import Collection

import msgspec
from django.db.models import F, OuterRef, Subquery

from game.live.entries import Row
from game.live.extras import Extras, Identity
from game.models import LogRow, Round, Seat, Table, seat_names


def identity(code: str) -> Identity | None:
    found = Table.objects.filter(code=code).values_list("id", "code", "secret").first()
    return Identity(*found) if found else None


def since(table_id: int, version: int) -> tuple[list[Row], Extras]:
    """The rows after `version`, and the extras as of the last of them."""
    head, latest = extras(table_id)
    if head <= version:
        return [], latest
    stored = LogRow.objects.filter(table=table_id, version__gt=version, version__lte=head)
    values = stored.order_by("version").values("version", "entry", "command")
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
        )
    )
    return seats[0].head, Extras(
        owners=tuple(seat.owner_id for seat in seats),
        names=tuple(seat_names(seats)),
        assisted=bool(seats[0].assisted),
        next_table=seats[0].next_table,
    )


def versions(table_ids: Collection[int]) -> dict[int, int]:
    tables = Table.objects.filter(id__in=table_ids).annotate(head=LogRow.latest("version", "pk"))
    return dict(tables.values_list("id", "head"))


def waiting_on_a_computer() -> list[str]:
    """The codes of the tables where it is a computer's turn."""
    seats = Seat.objects.filter(
        table__status=Table.Status.PLAYING, number=LogRow.latest("turn", "table")
    )
    return list(seats.exclude(kind="human").values_list("table__code", flat=True))
