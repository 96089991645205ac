"""A row for the log, with what the other models need to know to follow it."""

from django.db.models import QuerySet
from msgspec import Struct

from game.live.entries import Acted, Row
from game.live.state import TableState
from game.models import Seat, Table


class Change(Struct, frozen=True):
    table_id: int
    row: Row
    state: TableState  # once the row is applied
    # The rest matter if the row gives a seat away.
    user_id: int | None = None
    name: str = ""  # if empty, the user's own
    shares_device: bool = False
    vouched: bool = False  # for by another player, not by the seat's owner

    @property
    def is_ordinary_play(self) -> bool:
        """It touches only the log, and everyone at the table sees it made."""
        return isinstance(self.row.entry, Acted) and self.state.phase == "playing"

    @property
    def table(self) -> QuerySet[Table]:
        return Table.objects.filter(pk=self.table_id)

    @property
    def seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table=self.table_id)
