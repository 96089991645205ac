"""A table as its log leaves it. Pure: the same rows always give the same state."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.engine import match as matches
from game.engine.events import CardsDrawn, Events, TurnEnded
from game.engine.match import Match
from game.live.entries import (
    Acted,
    Assigned,
    Dealt,
    Left,
    Opened,
    Paced,
    Readied,
    Rematched,
    Row,
    Sat,
    SeatKind,
    Settings,
    Undid,
    UndoMode,
)

Phase: TypeAlias = Literal["waiting", "playing", "scored", "finished"]


class SeatState(Struct, frozen=True):
    kind: SeatKind
    taken: bool = False  # a person owns it
    ready: bool = False
    nonce: str = ""

    @property
    def is_free(self) -> bool:
        return self.kind == "human" and not self.taken


class Step(Struct, frozen=True):
    """The deal or an action, with the match as it stood afterwards."""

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
    nonces: tuple[str, ...] = ()
    game_version: int = 0  # of the last deal, action or undo; an earlier version is stale
    game_command: str = ""
    rematched: bool = False

    @property
    def match(self) -> Match | None:
        return self.steps[-1].match if self.steps else None

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Nobody wins a match that was abandoned."""
        if self.match and self.match.winners is not None:
            return self.match.winners
        return () if self.rematched else None

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "waiting"
        if self.winners is not None:
            return "finished"
        return "scored" if self.match.position.over else "playing"

    @property
    def turn(self) -> int | None:
        return self.match.position.turn if self.match and self.phase == "playing" else None

    @property
    def players(self) -> list[int]:
        """The seats with a person or a computer in them."""
        return [number for number, seat in enumerate(self.seats) if not seat.is_free]

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.taken]

    @property
    def awaited(self) -> list[int]:
        """The people still in the match who have yet to ask for the next round."""
        out = self.match.dropped_out if self.match else ()
        return [seat for seat in self.people if not self.seats[seat].ready and seat not in out]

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
        if self.undo == "turn":
            last = self.steps[-1]
            if last.seat != seat or any(isinstance(e, CardsDrawn | TurnEnded) for e in last.events):
                return None
        own = [index for index, step in enumerate(self.steps) if step.seat == seat]
        return self.steps[own[-1] - 1].version if own else None


def replay(rows: Iterable[Row]) -> TableState:
    return reduce(advance, rows, TableState())


def advance(state: TableState, row: Row) -> TableState:
    state = replace(state, version=row.version)
    match row.entry:
        case Opened(kinds, taken, host, settings):
            seats = tuple(SeatState(kind, number in taken) for number, kind in enumerate(kinds))
            return _hosted(replace(state, seats=seats, host=host, settings=settings))
        case Sat(seat, nonce):
            return _reseat(state, seat, SeatState("human", taken=True, nonce=nonce))
        case Left(seat):
            return _reseat(state, seat, SeatState("smart" if state.match else "human"))
        case Assigned(seat, kind):
            return _reseat(state, seat, SeatState(kind))
        case Readied(seat):
            return _reseat(state, seat, replace(state.seats[seat], ready=True))
        case Paced(pace):
            return replace(state, settings=replace(state.settings, pace=pace))
        case Rematched():
            return replace(state, rematched=True)
        case Dealt() as dealt:
            state = _deal(state, dealt)
        case Acted(seat, action):
            step = Step(row.version, seat, *matches.act(state.steps[-1].match, action))
            state = replace(state, steps=(*state.steps, step))
        case Undid(_, restores):
            state = replace(state, steps=tuple(s for s in state.steps if s.version <= restores))
    return replace(state, game_version=row.version, game_command=row.command)


def _reseat(state: TableState, number: int, seat: SeatState) -> TableState:
    return _hosted(replace(state, seats=(*state.seats[:number], seat, *state.seats[number + 1 :])))


def _hosted(state: TableState) -> TableState:
    """When the host gives up their seat, the role passes to the first person still there."""
    if state.host in state.people:
        return state
    return replace(state, host=next(iter(state.people), None))


def _deal(state: TableState, dealt: Dealt) -> TableState:
    kept = state.players
    match, events = matches.deal(dealt.rules, dealt.deck, len(kept), dealt.first, state.match)
    return replace(
        state,
        seats=tuple(replace(state.seats[number], ready=False) for number in kept),
        host=None if state.host is None else kept.index(state.host),
        steps=(Step(state.version, None, match, events),),
        dealt_from=tuple(kept),
        nonces=dealt.nonces,
    )
