"""A table as its log leaves it."""

from datetime import datetime, timedelta
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from game.computer.levels import Level
from game.engine.events import CardsDrawn, Events, TurnEnded
from game.engine.match import Match
from game.live.entries import LONG_AGO, SeatKind, Settings, UndoMode

STAND_IN: Final = "smart"
# With a clock, the score is on show for at least this long before the next deal.
LEAST_SECONDS_TO_READ_A_SCORE: Final = 20

Ending: TypeAlias = Literal["stopped", "abandoned", "closed"]
Phase: TypeAlias = Literal["waiting", "playing", "scored", "finished"]


class SeatState(Struct, frozen=True):
    kind: SeatKind  # who plays it
    taken: bool = False  # a person owns it
    ready: bool = False
    nonce: str = ""
    missed_turns: int = 0  # in a row, to the clock

    @property
    def has_stand_in(self) -> bool:
        return self.taken and self.kind != "human"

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


class TableState(Struct, frozen=True):
    version: int = 0
    settings: Settings = Settings()
    seats: tuple[SeatState, ...] = ()
    host: int | None = None
    steps: tuple[Step, ...] = ()  # the current round, less what was undone
    dealt_from: tuple[int, ...] = ()  # each seat's number before the last deal
    stirred: tuple[str, ...] = ()
    nonces: tuple[str, ...] = ()  # of the deals
    game_version: int = 0  # of the last deal, action or undo; an earlier version is stale
    game_command: str = ""
    game_time: datetime = LONG_AGO  # of the same, or of a return to the seat whose turn it is
    clock_began: datetime = LONG_AGO
    timed_out: bool = False  # this turn
    ended_early: Ending | None = None
    rematched: bool = False

    @property
    def match(self) -> Match | None:
        return self.steps[-1].match if self.steps else None

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Nobody wins a match that was abandoned."""
        if self.match and self.match.winners is not None:
            return self.match.winners
        return () if self.ended_early else None

    @property
    def phase(self) -> Phase:
        if self.winners is not None:
            return "finished"
        if self.match is None:
            return "waiting"
        return "scored" if self.match.position.over else "playing"

    @property
    def turn(self) -> int | None:
        return self.match.position.turn if self.match and self.phase == "playing" else None

    @property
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
        clock = self.settings.clock
        if clock is None or not self.holding_up:
            return None
        if self.phase == "scored":
            clock = max(clock, LEAST_SECONDS_TO_READ_A_SCORE)
        return self.clock_began + timedelta(seconds=clock)

    @property
    def holding_up(self) -> list[int]:
        """The people that the match is waiting for."""
        if self.phase == "scored":
            return self.awaited
        return [] if self.turn is None or self.computer_to_play else [self.turn]

    @property
    def players(self) -> list[int]:
        """The seats with a person or a computer in them."""
        return [number for number, seat in enumerate(self.seats) if not seat.is_free]

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.taken]

    @property
    def people_in_control(self) -> list[int]:
        return [seat for seat in self.people if not self.seats[seat].has_stand_in]

    @property
    def awaited(self) -> list[int]:
        """The people still in the match who have yet to ask for the next round."""
        out = self.match.dropped_out if self.match else ()
        return [s for s in self.people_in_control if not self.seats[s].ready and s not in out]

    @property
    def undo(self) -> UndoMode:
        shared = len(self.people) > 1
        return "turn" if shared and self.settings.undo == "free" else self.settings.undo

    @property
    def hints(self) -> bool:
        return len(self.people) <= 1 if self.settings.hints is None else self.settings.hints

    def undo_target(self, seat: int) -> int | None:
        """The version that an Undo by `seat` would restore, if it may undo now."""
        if self.phase != "playing" or self.undo == "off":
            return None
        if self.seats[seat].has_stand_in or (self.timed_out and self.turn == seat):
            return None
        if self.undo == "turn":
            last = self.steps[-1]
            if last.seat != seat or any(isinstance(e, CardsDrawn | TurnEnded) for e in last.events):
                return None
        own = [index for index, step in enumerate(self.steps) if step.seat == seat]
        return self.steps[own[-1] - 1].version if own else None
