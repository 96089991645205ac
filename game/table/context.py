"""Everything that is known when a command is decided."""

from collections.abc import Container, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Final

from msgspec import Struct

from game.common.errors import RefusedError, require
from game.common.messages import Message, msg
from game.table.chat_and_requests import Activity, Request, nudge_gap
from game.table.clocks import CLOCKS_AGREE_WITHIN
from game.table.entries import LONG_AGO
from game.table.seat_owners import SeatOwners
from game.table.state import TableState

# How long an owner who is at the table has to say "that is not me".
TIME_TO_OBJECT: Final = timedelta(seconds=10)
# How long someone must have been away before the others can have Smart play for them.
STAND_IN_AFTER: Final = timedelta(minutes=1)
# The same, for someone who has the table open but gets no further with their turn.
STALLED_AFTER: Final = timedelta(minutes=2)

REMOVED: Final = msg("The organizer has removed you from this club.")
NOT_HERE: Final = msg("You can’t join this table. Try another.")
NO_ASKING: Final = msg("In this kind of game, nobody can ask for that seat.")
NEEDS_AN_ACCOUNT: Final = msg("On this site, only people with an account can start a game.")
LOBBY_IS_CLOSED: Final = msg("The lobby is closed on this site.")


class CommandContext(Struct, frozen=True, dict=True):
    """A table at one moment, and the user who is acting on it."""

    state: TableState
    owners: SeatOwners
    user_id: int | None
    secret: str = ""
    activity: Activity = Activity()
    present: Container[int | None] = ()  # the users who have the table open
    now: datetime = LONG_AGO
    away_since: Mapping[int | None, datetime] = {}  # by user
    steady_since: datetime = LONG_AGO  # when the site's last trouble ended

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return self.owners.seats_of(self.user_id)

    @property
    def is_host(self) -> bool:
        return self.state.host in self.seats

    @property
    def barred_seats(self) -> list[int]:
        """Those whose owners must give them up before the first deal, the last seat first."""
        seated = () if self.state.match else enumerate(self.owners.user_ids)
        return [seat for seat, user in seated if user in self.owners.barred][::-1]

    @property
    def requests(self) -> list[Request]:
        if self.state.phase == "finished" or self.state.policy.asking == "never":
            return []
        return [r for r in self.activity.requests if r.seat_id in self.owners.seat_ids]

    def seat_asked_for(self, request: Request) -> int:
        return self.owners.seat_ids.index(request.seat_id)

    def seats_that_move(self, request: Request) -> tuple[int, ...]:
        """Asking for an absent device's own seat moves all its seats, since its cookie was lost."""
        seat = self.seat_asked_for(request)
        alone = self.is_present(seat) or seat in self.owners.sharers
        return (seat,) if alone else self.owners.on_the_device_of(seat)

    def is_present(self, seat: int) -> bool:
        return self.owners.user_ids[seat] in self.present

    @cached_property
    def overdue(self) -> tuple[int, ...]:
        """The seats that the others may have Smart play: long away, or long stalling.

        In a slow game, where being away is usual, it is only a host who has not dealt in time.
        """
        state, owners = self.state, self.owners.user_ids
        if days := state.settings.days:
            is_late = state.phase == "waiting" and (
                abs(self.now - state.clock_began) >= timedelta(days)
            )
            return (state.host,) if is_late and state.host is not None else ()
        if state.phase not in ("playing", "scored"):
            return ()

        def has_lasted(since: datetime, how_long: timedelta) -> bool:
            # A time in the future is from before the computer's clock was set back.
            since = (
                self.steady_since
                if since > self.now + CLOCKS_AGREE_WITHIN
                else max(since, self.steady_since)
            )
            return self.now - since >= how_long

        stalling = state.waiting_for if has_lasted(state.progress_time, STALLED_AFTER) else ()
        gone = [user for user, at in self.away_since.items() if has_lasted(at, STAND_IN_AFTER)]
        return tuple(s for s in state.people_playing if s in stalling or owners[s] in gone)

    @cached_property
    def just_nudged(self) -> tuple[int, ...]:
        """The seats that another nudge would not reach yet. At a live table, they hear each one."""
        days, users = self.state.settings.days, self.owners.user_ids
        nudged = {
            users[line.nudged]
            for line in self.activity.chat
            if line.nudged is not None and abs(self.now - line.at) < nudge_gap(days)
        }
        seats = (seat for seat in self.state.people if users[seat] in nudged)
        return tuple(seat for seat in seats if days or not self.is_present(seat))

    def own_seat(self) -> int:
        seat = self.owners.seat_of(self.user_id, self.state)
        if seat is None:
            raise RefusedError("forbidden", msg("You are watching this table, not playing at it."))
        return seat

    def check_named(self) -> None:
        if self.user_id is None:
            raise RefusedError("forbidden", msg("Give your name before you take a seat."))

    def check_may_sit(self) -> None:
        self.check_named()
        refusal = NOT_HERE if self.state.policy.among_strangers else REMOVED
        require(self.user_id not in self.owners.barred, refusal)

    def check_may_ask(self, seat: int) -> None:
        """A browser can ask for one seat, or those of one shared device, but no account's."""
        self.check_may_sit()
        require(self.state.can_be_asked_for(seat), NO_ASKING)
        has_one = self.seats or self.owners.promised_to(self.user_id)
        if has_one and seat not in self.owners.left_behind_by(self.user_id):
            raise RefusedError("illegal", msg("You have a seat already."))
        if self.state.seats[seat].taken and seat not in self.owners.guests:
            message = msg("That player has an account. Sign in to take the seat.")
            raise RefusedError("forbidden", message)

    def check_may_vouch(self, seat: int) -> None:
        """In a slow game, being away is no sign of a lost seat. Having lost it to Smart is.

        Before the deal the host's word is enough, since they could remove that player anyway.
        """
        if not self.state.settings.days or self.state.seats[seat].has_stand_in:
            return
        if self.state.match is None:
            self.check_host(msg("Only the host can change the seats."))
            return
        message = msg("In a game over days, you can let them in once Smart has taken their seat.")
        raise RefusedError("forbidden", message)

    def check_host(self, refusal: Message) -> None:
        self.own_seat()
        require(self.is_host, refusal)

    def check_open(self) -> None:
        require(
            self.state.policy.is_open, msg("In this kind of game, the seats and rules are fixed.")
        )

    def check_dealt(self) -> None:
        require(self.state.match, msg("The cards have not been dealt yet."), "illegal")

    def check_unfinished(self) -> None:
        require(self.state.phase != "finished", msg("This match is over."), "illegal")

    def check_exists(self, *seats: int) -> None:
        require(max(seats) < len(self.state.seats), msg("This table has no such seat."), "illegal")

    def may_answer(self, request: Request) -> bool:
        """Anyone else seated can vouch for a person. The host, if here, gives a computer's seat."""
        host = self.state.host
        if request.user_id == self.user_id:
            return False
        if (
            self.state.seats[self.seat_asked_for(request)].taken
            or host is None
            or not self.is_present(host)
        ):
            return bool(self.seats)
        return self.is_host

    def may_admit_from(self, request: Request) -> datetime:
        """Nobody can take a seat behind the back of someone who is sitting in it."""
        seat = self.seat_asked_for(request)
        others = self.is_present(seat) and seat not in self.seats
        return request.asked_at + TIME_TO_OBJECT if others else request.asked_at

    def request_to_answer(self, request_id: int) -> Request:
        self.own_seat()
        request = next((r for r in self.requests if r.id == request_id), None)
        if request is None or request.declined:
            raise RefusedError("stale", msg("That request has already been answered."))
        require(request.user_id != self.user_id, msg("Another player has to answer your request."))
        require(self.may_answer(request), msg("Only the host can give away a computer's seat."))
        return request
