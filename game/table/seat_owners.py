"""Who has each seat of a table, with their names and wins.

The log names only seats, so this is read from the models, along with whatever else a command is
decided by that is not in the log.
"""

from functools import cached_property

from msgspec import Struct

from game.common.messages import Text
from game.table.outcomes import Verdict
from game.table.state import TableState


class TallyLine(Struct, frozen=True):
    name: Text
    wins: int


class SeatOwners(Struct, frozen=True, dict=True):
    user_ids: tuple[int | None, ...] = ()  # by seat
    names: tuple[Text, ...] = ()
    faces: tuple[str, ...] = ()
    assisted: bool = False  # the current round
    next_table: str | None = None
    guests: tuple[int, ...] = ()  # the seats whose owners have no account
    bots: tuple[int, ...] = ()
    player_ids: tuple[int | None, ...] = ()  # as `user_ids`, but a seat that was left keeps its own
    leavers: tuple[int, ...] = ()  # the users who have left this match
    barred: tuple[int, ...] = ()  # the users who may not sit here
    club_id: int | None = None
    club_members: frozenset[int] = frozenset()
    call_link: str = ""  # `decide/calls.py` says who may see these two
    club_call_link: str = ""
    is_rematch: bool = False
    lobby_is_open: bool = False
    registered_only: bool = False  # whether it takes an account to open a table
    verdict: Verdict | None = None  # as it was stored when the match ended
    outcome_user_ids: tuple[int | None, ...] = ()  # whose each of its outcomes is
    reachable: tuple[int, ...] = ()  # the seats whose owners get this table's notifications
    sharers: tuple[int, ...] = ()  # the seats of people who play on someone else's device
    missed_last_game: tuple[int, ...] = ()  # the seats for which Smart finished the game before
    games: int = 0  # in the group's tally, over its rematches
    wins: tuple[int, ...] = ()  # in those, by seat
    past_winners: tuple[TallyLine, ...] = ()  # of those, and with no seat now
    next_user_ids: tuple[int | None, ...] = ()  # who gets each seat at the next deal
    former_owners: tuple[tuple[int, int], ...] = ()  # a seat, and a user who may take it back
    seat_ids: tuple[int, ...] = ()
    revision: int = 0

    def seats_of(self, user_id: int | None) -> tuple[int, ...]:
        return self._seats_by_owner.get(user_id, ())

    def on_the_device_of(self, seat: int) -> tuple[int, ...]:
        """That seat, and any others that are played on the same device."""
        return self.seats_of(self.user_ids[seat]) or (seat,)

    @cached_property
    def _seats_by_owner(self) -> dict[int | None, tuple[int, ...]]:
        owners = self.user_ids
        return {
            u: tuple(s for s, each in enumerate(owners) if each == u)
            for u in owners
            if u is not None
        }

    def promised_to(self, user_id: int | None) -> tuple[int, ...]:
        return tuple(
            seat for seat, user in enumerate(self.next_user_ids) if user and user == user_id
        )

    def lost_by(self, user_id: int | None) -> tuple[int, ...]:
        """The seats that were moved from the user on another player's word."""
        lost = {seat for seat, user in self.former_owners if user == user_id}
        return tuple(sorted(lost.difference(self.seats_of(user_id))))

    def left_behind_by(self, user_id: int | None) -> tuple[int, ...]:
        """The seats that are still with a shared device from which the user has recovered one."""
        coming, own = self.promised_to(user_id), self.seats_of(user_id)
        devices = {self.user_ids[seat] for seat in coming}
        devices.update(user for seat, user in self.former_owners if seat in own)
        guests = (seat for seat in self.guests if seat not in (*coming, *own))
        return tuple(seat for seat in guests if self.user_ids[seat] in devices)

    def seat_of(self, user_id: int | None, state: TableState) -> int | None:
        """The user's seat. If they own several, the one that plays soonest."""
        owned = self.seats_of(user_id)
        if len(owned) < 2:
            return owned[0] if owned else None
        if state.match is None or state.turn is None:
            return next(seat for seat in (*state.awaited, *owned) if seat in owned)
        playing = [seat for seat in owned if seat in state.match.position.holders] or owned
        return next((seat for seat in playing if seat >= state.turn), playing[0])
