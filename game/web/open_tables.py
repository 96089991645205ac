"""An unfinished table, as a club's page or the lobby lists it."""

from dataclasses import dataclass

from game.common.messages import Message, msg
from game.models import Table, named_seats


@dataclass(frozen=True)
class OpenTable:
    table: Table
    names: list[str]
    faces: list[str]
    action: Message
    is_inviting: bool


def describe_open_table(table: Table, user_id: int | None) -> OpenTable:
    seats, taken = table.seats.all(), named_seats(table)
    is_own = user_id is not None and any(seat.owner_id == user_id for seat in seats)
    has_room = not table.is_dealt and len(taken) < len(seats)
    action = msg("Go back") if is_own else msg("Join") if has_room else msg("Watch")
    names, faces = [name for name, _ in taken], [seat.shown_face for _, seat in taken]
    return OpenTable(table, names, faces, action, is_own or has_room)
