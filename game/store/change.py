"""A row for the log, with what the other models need to know to follow it."""

from django.db.models import QuerySet
from msgspec import Struct

from game.engine.events import TurnEnded
from game.models import Seat, Table
from game.table.entries import Acted, Row
from game.table.state import TableState


class Change(Struct, frozen=True):
    table_id: int
    row: Row
    before: TableState
    state: TableState  # once the row is applied
    # The rest matter if the row gives a seat away.
    user_id: int | None = None
    name: str = ""  # if empty, the user's own
    face: str = ""  # the same
    shares_device: bool = False
    vouched: bool = False  # the asker was let in by another player, not by the seat's owner

    @property
    def is_ordinary_play(self) -> bool:
        """An action that does not end the round. It changes no seat, and reveals no hand."""
        return isinstance(self.row.entry, Acted) and self.state.phase == "playing"

    @property
    def ends_a_turn(self) -> bool:
        is_action = isinstance(self.row.entry, Acted)
        return is_action and any(isinstance(e, TurnEnded) for e in self.state.steps[-1].events)

    @property
    def is_within_a_turn(self) -> bool:
        """An action after which the same player goes on. No model but the log needs it."""
        return self.is_ordinary_play and not self.ends_a_turn

    @property
    def ends_the_match(self) -> bool:
        return self.state.phase == "finished" and self.before.phase != "finished"

    @property
    def table(self) -> QuerySet[Table]:
        return Table.objects.filter(pk=self.table_id)

    @property
    def seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table=self.table_id)
