"""What is known about a table besides its log. It comes from the models."""

from datetime import datetime

from msgspec import Struct

from game.live.entries import LONG_AGO
from game.live.state import TableState


class Identity(Struct, frozen=True):
    id: int
    code: str
    secret: str


class Extras(Struct, frozen=True):
    owners: tuple[int | None, ...] = ()  # user ids, by seat
    names: tuple[str, ...] = ()
    assisted: bool = False  # the current round
    next_table: str | None = None
    guests: tuple[int, ...] = ()  # the seats whose owners have no account
    sharers: tuple[int, ...] = ()  # the seats of people who play on someone else's device
    earlier_games: int = 0  # that the same group has finished
    earlier_wins: tuple[int, ...] = ()  # in those, by seat
    seat_ids: tuple[int, ...] = ()
    revision: int = 0

    def seats_of(self, user_id: int | None) -> tuple[int, ...]:
        if user_id is None:
            return ()
        return tuple(seat for seat, owner in enumerate(self.owners) if owner == user_id)

    def seat_of(self, user_id: int | None, state: TableState) -> int | None:
        """The user's seat. If they own several, the one that plays soonest."""
        owned = self.seats_of(user_id)
        if len(owned) < 2:
            return owned[0] if owned else None
        if state.match is None or state.turn is None:
            return next(seat for seat in (*state.awaited, *owned) if seat in owned)
        playing = [seat for seat in owned if seat in state.match.position.holders] or owned
        return next((seat for seat in playing if seat >= state.turn), playing[0])


class Line(Struct, frozen=True):
    """Something said in the chat, or a nudge."""

    id: int
    author: int
    name: str
    text: str
    nudged: int | None


class Request(Struct, frozen=True):
    """Someone without a seat asks for one that is not free."""

    id: int
    user_id: int
    name: str
    seat_id: int  # not its number, which changes when seats are swapped or dropped
    asked_at: datetime
    declined: bool


class Asides(Struct, frozen=True):
    """What goes on around the game. None of it raises the table's version."""

    revision: int = 0
    chat: tuple[Line, ...] = ()
    requests: tuple[Request, ...] = ()
    inspected_until: datetime = LONG_AGO
