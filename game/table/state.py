"""A table's state: what its log adds up to."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from game.computer import hints
from game.computer.levels import Level
from game.engine.events import CardsDrawn, Events, KingDrawn, TurnEnded
from game.engine.match import Match
from game.table.entries import LONG_AGO, Help, Kind, SeatKind, Settings, UndoMode
from game.table.policy import POLICIES, Policy

STAND_IN: Final = "smart"
# With a clock, the score is on show for at least this long before the next deal.
LEAST_SECONDS_TO_READ_A_SCORE: Final = 20

EarlyEnd: TypeAlias = Literal["stopped", "abandoned", "closed"]
Phase: TypeAlias = Literal["waiting", "playing", "scored", "finished"]


class SeatState(Struct, frozen=True):
    kind: SeatKind  # who plays it
    taken: bool = False  # a person owns it
    ready: bool = False
    nonce: str = ""
    missed_turns: int = 0  # in a row, to the clock
    had_turn: bool = False  # in this match, even if Smart played it for them
    joined_late: bool = False
    forfeited: bool = False  # Its player has left the match, so it can't win.
    help: Help | None = None  # It is the person's, so it goes where they go.
    # These four describe a stand-in, while there is one.
    stand_in_by: int | None = None  # the seat that asked for it
    stand_in_turns: int = 0  # that it has played
    excused: bool = False  # It was someone else's choice, so the game is not held against them.
    promised: bool = False  # someone else gets the seat at the next deal

    @property
    def has_stand_in(self) -> bool:
        return self.taken and self.kind != "human"

    @property
    def is_computer(self) -> bool:
        return self.kind != "human" and not self.taken

    @property
    def is_free(self) -> bool:
        return self.kind == "human" and not self.taken


class Step(Struct, frozen=True, gc=False):
    """The deal or an action, with the match as it stood afterwards.

    There are many, and they hold no cycles, so they and their parts are hidden from the collector.
    """

    version: int
    seat: int | None
    match: Match
    events: Events


class TableState(Struct, frozen=True, dict=True):  # `dict` is for the cached properties
    version: int = 0
    kind: Kind = "own"
    settings: Settings = Settings()
    seats: tuple[SeatState, ...] = ()
    host: int | None = None
    steps: tuple[Step, ...] = ()  # the current round, less what was undone
    dealt_from: tuple[int, ...] = ()  # each seat's number before the last deal
    stirred: tuple[str, ...] = ()
    nonces: tuple[str, ...] = ()  # of the deals
    game_version: int = 0  # of the last deal, action or undo; an earlier version is stale
    game_command: str = ""
    game_time: datetime = LONG_AGO  # of the same
    clock_began: datetime = LONG_AGO  # before the deal, when the table was opened
    extended_until: datetime | None = None  # this turn
    extended_at: datetime | None = None
    had_spare_day: bool = False  # this turn
    # When the turn began or last got further than before, and the number of steps at that point.
    # Playing a card that was taken back is no progress.
    progress_time: datetime = LONG_AGO
    progress_steps: int = 0
    timed_out: bool = False  # this turn
    ended_early: EarlyEnd | None = None
    rematched: bool = False
    listed: bool = False  # in the lobby
    rated: bool = False
    leavers: tuple[tuple[int, SeatState], ...] = ()  # each seat left after the deal, as it was

    @cached_property
    def match(self) -> Match | None:
        return self.steps[-1].match if self.steps else None

    @property
    def winners(self) -> tuple[int, ...] | None:
        """By the score alone, whoever has the seats. `outcomes.verdict` says who really won."""
        if self.match and self.match.winners is not None:
            return self.match.winners
        return () if self.ended_early else None

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def is_ladder_game(self) -> bool:
        """Whether this is a rated game between one person and a computer."""
        return self.rated and len(self.people) == 1 and not self.leavers

    @property
    def is_deserted(self) -> bool:
        """Whether Smart has taken over from everyone, at a table where that ends the match."""
        return self.policy.unattended == "ends" and not self.people_in_control

    @property
    def is_walkover(self) -> bool:
        """Whether one person is still playing, and all their opponents have pressed Leave."""
        if not self.leavers:
            return False
        remaining = [number for number, seat in enumerate(self.seats) if not seat.forfeited]
        return len(remaining) == 1 and remaining == self.people == self.people_in_control

    @cached_property
    def phase(self) -> Phase:
        if self.winners is not None:
            return "finished"
        if self.match is None:
            return "waiting"
        return "scored" if self.match.position.over else "playing"

    @cached_property
    def turn(self) -> int | None:
        return self.match.position.turn if self.match and self.phase == "playing" else None

    @cached_property
    def computer_to_play(self) -> Level | None:
        if self.turn is None:
            return None
        kind = self.seats[self.turn].kind
        if kind == "human":
            return STAND_IN if self.timed_out else None
        return kind

    @property
    def deadline(self) -> datetime | None:
        """When the clock runs out on a person's turn, or on the wait for the next round."""
        clock, days = self.settings.clock, self.settings.days
        if days and self.waiting_for:
            return self.extended_until or self.clock_began + timedelta(days=days)
        if clock is None or not self.waiting_for:
            return None
        if self.phase == "scored":
            clock = max(clock, LEAST_SECONDS_TO_READ_A_SCORE)
        return self.extended_until or self.clock_began + timedelta(seconds=clock)

    @property
    def waiting_for(self) -> list[int]:
        """The people that the match is waiting for."""
        if self.phase == "scored":
            return self.awaited
        return [] if self.turn is None or self.computer_to_play else [self.turn]

    @property
    def players(self) -> list[int]:
        """The seats with a person or a computer in them."""
        return [number for number, seat in enumerate(self.seats) if not seat.is_free]

    @cached_property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.taken]

    @property
    def people_in_control(self) -> list[int]:
        return [seat for seat in self.people if not self.seats[seat].has_stand_in]

    @property
    def people_playing(self) -> list[int]:
        """The people who play their own seats, and have not dropped out of the match."""
        out = self.match.dropped_out if self.match else ()
        return [seat for seat in self.people_in_control if seat not in out]

    @property
    def is_resting(self) -> bool:
        """Whether this is a slow game in which Smart has taken over from everyone still in it."""
        if not (self.settings.days and self.policy.rests and self.match) or self.people_playing:
            return False
        return not self.people or any(seat not in self.match.dropped_out for seat in self.people)

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to ask for the next round. A slow game asks nobody."""
        if self.settings.days:
            return []
        return [seat for seat in self.people_playing if not self.seats[seat].ready]

    @property
    def undo(self) -> UndoMode:
        shared = self.rated or len(self.people) > 1
        return "turn" if shared and self.settings.undo == "free" else self.settings.undo

    @property
    def hints(self) -> bool:
        is_practice = len(self.people) <= 1 and not self.rated
        return is_practice if self.settings.hints is None else self.settings.hints

    @property
    def has_helped_seat(self) -> bool:
        return any(seat.help for seat in self.seats)

    def undo_for(self, seat: int) -> UndoMode:
        return "turn" if self.undo == "off" and self.seats[seat].help else self.undo

    def hints_for(self, seat: int) -> bool:
        given = self.seats[seat].help
        return self.hints or bool(given and given.hints)

    def can_be_asked_for(self, seat: int) -> bool:
        """Whether this table would ever pass the seat on to someone who asks."""
        if self.is_ladder_game:
            return False  # A second browser could throw the game, or take on the loss.
        if self.seats[seat].is_computer:
            # In a slow game, with the others away, that would be an unseen way to play two hands.
            return self.policy.asking == "any_seat" and not self.settings.days
        return self.policy.asking != "never"

    def hint_level(self, seat: int) -> Level:
        others = (each for number, each in enumerate(self.seats) if number != seat)
        return hints.level_for(None if s.kind == "human" or s.taken else s.kind for s in others)

    def undo_target(self, seat: int) -> int | None:
        """The version that an Undo by `seat` would restore, if it may undo now."""
        mode = self.undo_for(seat)
        if self.phase != "playing" or mode == "off":
            return None
        if self.seats[seat].has_stand_in or (self.timed_out and self.turn == seat):
            return None
        if mode == "turn":
            last = self.steps[-1]
            is_final = any(isinstance(e, CardsDrawn | KingDrawn | TurnEnded) for e in last.events)
            if last.seat != seat or is_final:
                return None
        own = [index for index, step in enumerate(self.steps) if step.seat == seat]
        return self.steps[own[-1] - 1].version if own else None
