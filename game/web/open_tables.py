"""An unfinished table, as a club's page or the lobby lists it."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.common.messages import Message, msg
from game.models import Table, named_seats


@dataclass(frozen=True)
class OpenTable:
    table: Table  # with its seats prefetched
    is_own: bool

    @property
    def names(self) -> list[str]:
        return [name for name, _ in named_seats(self.table)]

    @property
    def faces(self) -> list[str]:
        return [seat.shown_face for seat in self.table.seats.all() if not seat.is_free]

    @property
    def has_room(self) -> bool:
        return not self.table.is_dealt and any(seat.is_free for seat in self.table.seats.all())

    @property
    def action(self) -> Message:
        return msg("Go back") if self.is_own else msg("Join") if self.has_room else msg("Watch")


class OpenTables:
    """One list, which differs from viewer to viewer only in which tables are their own."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.owners = {
            table: {seat.owner_id for seat in table.seats.all() if seat.owner_id}
            for table in tables
        }

    def seen_by(self, user_id: int | None) -> tuple[OpenTable, ...]:
        return tuple(OpenTable(table, user_id in users) for table, users in self.owners.items())
