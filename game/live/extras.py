"""What is known about a table besides its log. It comes from the models."""

from datetime import datetime

from msgspec import Struct

from game.live.entries import LONG_AGO
from game.live.state import TableState


class Identity(Struct, frozen=True):
    id: int
    code: str
    secret: str


class TallyLine(Struct, frozen=True):
    name: str
    wins: int


class Extras(Struct, frozen=True):
    owners: tuple[int | None, ...] = ()  # user ids, by seat
    names: tuple[str, ...] = ()
    assisted: bool = False  # the current round
    next_table: str | None = None
    guests: tuple[int, ...] = ()  # the seats whose owners have no account
    sharers: tuple[int, ...] = ()  # the seats of people who play on someone else's device
    earlier_games: int = 0  # that the same group has finished
    earlier_wins: tuple[int, ...] = ()  # in those, by seat
    past_winners: tuple[TallyLine, ...] = ()  # of those, and with no seat now
    next_owners: tuple[int | None, ...] = ()  # who gets each seat at the next deal
    former_owners: tuple[tuple[int, int], ...] = ()  # a seat, and a user who may take it back
    seat_ids: tuple[int, ...] = ()
    revision: int = 0

    def seats_of(self, user_id: int | None) -> tuple[int, ...]:
        if user_id is None:
            return ()
        return tuple(seat for seat, owner in enumerate(self.owners) if owner == user_id)

    def promised_to(self, user_id: int | None) -> tuple[int, ...]:
        return tuple(seat for seat, user in enumerate(self.next_owners) if user and user == user_id)

    def lost_by(self, user_id: int | None) -> tuple[int, ...]:
        """The seats that were moved from the user on another player's word."""
        lost = {seat for seat, user in self.former_owners if user == user_id}
        return tuple(sorted(lost.difference(self.seats_of(user_id))))

    def left_behind_by(self, user_id: int | None) -> tuple[int, ...]:
        """The seats that are still with a shared device from which the user has recovered one."""
        coming, own = self.promised_to(user_id), self.seats_of(user_id)
        devices = {self.owners[seat] for seat in coming}
        devices.update(user for seat, user in self.former_owners if seat in own)
        guests = (seat for seat in self.guests if seat not in (*coming, *own))
        return tuple(seat for seat in guests if self.owners[seat] in devices)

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
