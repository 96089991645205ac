"""Everything that a command is judged by."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Final

from msgspec import Struct

from game.live.entries import LONG_AGO
from game.live.extras import Asides, Extras, Request
from game.live.state import TableState
from game.refusals import RefusedError

# How long an owner who is at the table has to say "that is not me".
TIME_TO_OBJECT: Final = timedelta(seconds=10)
# How long someone must have been away before the others can have Smart play for them.
STAND_IN_AFTER: Final = timedelta(minutes=1)
# The same, for someone who has the table open but gets no further with their turn.
STALLED_AFTER: Final = timedelta(minutes=2)


class Scene(Struct, frozen=True):
    """A table at one moment, from where one user stands."""

    state: TableState
    extras: Extras
    user_id: int | None
    secret: str = ""
    asides: Asides = Asides()
    present: Collection[int] = ()  # the users who have the table open
    now: datetime = LONG_AGO
    away_since: Mapping[int | None, datetime] = {}  # by user

    @property
    def seats(self) -> tuple[int, ...]:
        return self.extras.seats_of(self.user_id)

    @property
    def is_host(self) -> bool:
        return self.state.host in self.seats

    @property
    def requests(self) -> list[Request]:
        if self.state.phase == "finished":
            return []
        return [r for r in self.asides.requests if r.seat_id in self.extras.seat_ids]

    def wanted(self, request: Request) -> int:
        return self.extras.seat_ids.index(request.seat_id)

    def is_present(self, seat: int) -> bool:
        return self.extras.owners[seat] in self.present

    @property
    def overdue(self) -> tuple[int, ...]:
        """The seats that the others may have Smart play: long away, or long stalling."""
        state, owners = self.state, self.extras.owners
        if state.phase not in ("playing", "scored"):
            return ()
        stalling = state.holding_up if self.now - state.progress_time >= STALLED_AFTER else ()
        gone = [
            user for user, since in self.away_since.items() if self.now - since >= STAND_IN_AFTER
        ]
        return tuple(s for s in state.people_in_control if s in stalling or owners[s] in gone)

    def own_seat(self) -> int:
        seat = self.extras.seat_of(self.user_id, self.state)
        if seat is None:
            raise RefusedError("forbidden", "You are watching this table, not playing at it.")
        return seat

    def check_named(self) -> None:
        if self.user_id is None:
            raise RefusedError("forbidden", "Give your name before you take a seat.")

    def check_may_ask(self, seat: int) -> None:
        """One browser gets one seat, or those of one shared device."""
        has_one = self.seats or self.extras.promised_to(self.user_id)
        if has_one and seat not in self.extras.left_behind_by(self.user_id):
            raise RefusedError("illegal", "You have a seat already.")

    def check_host(self, deed: str) -> None:
        self.own_seat()
        if not self.is_host:
            raise RefusedError("forbidden", f"Only the host can {deed}.")

    def check_unfinished(self) -> None:
        if self.state.phase == "finished":
            raise RefusedError("illegal", "This match is over.")

    def check_exists(self, *seats: int) -> None:
        if max(seats) >= len(self.state.seats):
            raise RefusedError("illegal", "This table has no such seat.")

    def may_answer(self, request: Request) -> bool:
        """Anyone else seated can vouch for a person. The host, if here, gives a computer's seat."""
        host = self.state.host
        if request.user_id == self.user_id:
            return False
        if (
            self.state.seats[self.wanted(request)].taken
            or host is None
            or not self.is_present(host)
        ):
            return bool(self.seats)
        return self.is_host

    def may_admit_from(self, request: Request) -> datetime:
        """Nobody can take a seat behind the back of someone who is sitting in it."""
        seat = self.wanted(request)
        others = self.is_present(seat) and seat not in self.seats
        return request.asked_at + TIME_TO_OBJECT if others else request.asked_at

    def request_to_answer(self, request_id: int) -> Request:
        self.own_seat()
        request = next((r for r in self.requests if r.id == request_id), None)
        if request is None or request.declined:
            raise RefusedError("stale", "That request has already been answered.")
        if request.user_id == self.user_id:
            raise RefusedError("forbidden", "Another player has to answer your request.")
        if not self.may_answer(request):
            raise RefusedError("forbidden", "Only the host can give away a computer's seat.")
        return request
