"""What the server sends over the socket. A state frame is built here and nowhere else."""

from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from game.engine import shuffle
from game.engine.actions import Action
from game.engine.cards import Card, Cards
from game.engine.events import Event
from game.engine.piles import PILE_NAMES, Piles
from game.engine.rules import Rules, differences
from game.engine.scoring import RoundResult
from game.engine.view import View, as_seen, view
from game.live.entries import Entry, Pace, SeatKind, Undid, UndoMode
from game.live.extras import Extras, Identity
from game.live.state import Phase, TableState
from game.refusals import Code


class Undone(Struct, frozen=True, tag="undo"):
    seat: int


class SeatFrame(Struct, frozen=True):
    name: str | None  # None while the seat is free
    kind: SeatKind
    cards: int
    score: int
    ready: bool


class Fairness(Struct, frozen=True):
    commitment: str
    nonces: tuple[str, ...]
    secret: str | None


class StateFrame(Struct, frozen=True, tag="state"):
    version: int
    reply_to: str | None
    phase: Phase
    round: int
    you: int | None
    turn: int | None
    host: int | None
    seats: tuple[SeatFrame, ...]
    hand: Cards
    stock: int
    piles: Piles
    legal: tuple[Action, ...]
    cannot_end: str | None
    can_undo: bool
    result: RoundResult | None
    results: tuple[RoundResult, ...]
    shown_hands: tuple[Cards, ...] | None
    costs: dict[Card, int]
    winners: tuple[int, ...] | None
    assisted: bool
    next_table: str | None
    rules: Rules
    house_rules: tuple[str, ...]
    pace: Pace
    undo: UndoMode
    hints: bool
    fairness: Fairness
    events: tuple[Event | Undone, ...]
    history: tuple[Event, ...] | UnsetType = UNSET


class HintFrame(Struct, frozen=True, tag="hint"):
    reply_to: str
    action: Action
    message: str


class PongFrame(Struct, frozen=True, tag="pong"):
    reply_to: str


class ErrorFrame(Struct, frozen=True, tag="error"):
    reply_to: str | None
    code: Code
    message: str


Frame: TypeAlias = StateFrame | HintFrame | PongFrame | ErrorFrame


def state_frame(
    table: Identity,
    state: TableState,
    extras: Extras,
    user_id: int | None,
    *,
    cause: Entry | None = None,
    reply_to: str | None = None,
    with_history: bool = False,
) -> StateFrame:
    """The table as one viewer may know it. `cause` is the entry that has just been applied."""
    seat = extras.seat_of(user_id, state)
    seen = view(state.match, seat) if state.match else _before_the_deal(state, seat)
    results = state.match.results if state.match else ()
    playing = state.phase == "playing"
    return StateFrame(
        version=state.version,
        reply_to=reply_to,
        phase=state.phase,
        round=seen.round,
        you=seat,
        turn=state.turn,
        host=state.host,
        seats=_seats(state, extras, seen),
        hand=seen.hand,
        stock=seen.stock,
        piles=seen.piles,
        legal=seen.legal if playing else (),
        cannot_end=seen.cannot_end if playing else None,
        can_undo=seat is not None and state.undo_target(seat) is not None,
        result=results[-1] if seen.shown_hands else None,
        results=results,
        shown_hands=seen.shown_hands,
        costs=seen.costs,
        winners=state.winners,
        assisted=extras.assisted,
        next_table=extras.next_table if state.rematched else None,
        rules=seen.rules,
        house_rules=tuple(differences(seen.rules)),
        pace=state.settings.pace,
        undo=state.undo,
        hints=state.hints,
        fairness=Fairness(
            shuffle.commitment(table.secret),
            state.nonces,
            table.secret if state.phase == "finished" else None,
        ),
        events=_events(state, cause, seat),
        history=_history(state) if with_history or isinstance(cause, Undid) else UNSET,
    )


def _seats(state: TableState, extras: Extras, seen: View) -> tuple[SeatFrame, ...]:
    return tuple(
        SeatFrame(None if seat.is_free else name, seat.kind, cards, score, seat.ready)
        for seat, name, cards, score in zip(
            state.seats, extras.names, seen.hand_sizes, seen.totals, strict=True
        )
    )


def _events(state: TableState, cause: Entry | None, seat: int | None) -> tuple[Event | Undone, ...]:
    if isinstance(cause, Undid):
        return (Undone(cause.seat),)
    if cause is not None and state.game_version == state.version:
        return tuple(as_seen(event, seat) for event in state.steps[-1].events)
    return ()


def _history(state: TableState) -> tuple[Event, ...]:
    return tuple(as_seen(event, None) for step in state.steps for event in step.events)


def _before_the_deal(state: TableState, seat: int | None) -> View:
    nothing = (0,) * len(state.seats)
    return View(
        rules=state.settings.rules,
        round=0,
        seat=seat,
        turn=None,
        hand=(),
        hand_sizes=nothing,
        stock=0,
        piles=dict.fromkeys(PILE_NAMES, ()),
        passes=0,
        totals=nothing,
        legal=(),
        cannot_end=None,
        shown_hands=None,
        costs={},
    )
