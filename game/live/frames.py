"""What the server sends over the socket. A state frame is built here and nowhere else."""

from datetime import datetime
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from game.engine import shuffle
from game.engine.actions import Action, PileName
from game.engine.cards import Cards
from game.engine.choosing import differences, rules_name
from game.engine.events import Event
from game.engine.piles import Piles
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult
from game.engine.view import View, as_seen, before_the_deal, open_hands, own_part, view
from game.live.company import ChatFrame, CompanyFrame, NoticeFrame
from game.live.entries import Entry, Pace, SeatKind, Undid, UndoMode
from game.live.extras import Extras, Identity, TallyLine
from game.live.state import Ending, Phase, TableState
from game.refusals import Code


class Undone(Struct, frozen=True, tag="undo"):
    seat: int


class SeatFrame(Struct, frozen=True):
    name: str | None  # None while the seat is free
    kind: SeatKind
    cards: int
    score: int
    standing: int
    out: bool
    ready: bool
    stand_in: bool
    stand_in_by: int | None
    stand_in_turns: int
    promised: bool
    missed_turns: int
    guest: bool
    wins: int


class ScoringFrame(Struct, frozen=True):
    title: str
    unit: str
    goal: str
    one_round: bool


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
    yours: tuple[int, ...]
    turn: int | None
    host: int | None
    seats: tuple[SeatFrame, ...]
    most_players: int
    hand: Cards
    open_hands: tuple[Cards, ...] | None
    stock: int
    piles: Piles
    pot: int | None
    collected: dict[PileName, int]
    legal: tuple[Action, ...]
    cannot_end: str | None
    last_card_wins: bool
    can_undo: bool
    result: RoundResult | None
    results: tuple[RoundResult, ...]
    shown_hands: tuple[Cards, ...] | None
    workings: tuple[str, ...]
    leaders: tuple[int, ...]
    winners: tuple[int, ...] | None
    ended_early: Ending | None
    games: int
    past_winners: tuple[TallyLine, ...]
    assisted: bool
    next_table: str | None
    rules: Rules
    rules_name: str
    house_rules: tuple[str, ...]
    scoring: ScoringFrame
    pace: Pace
    undo: UndoMode
    hints: bool
    clock: int | None
    deadline: datetime | None
    timed_out: bool
    waiting_for: tuple[int, ...]
    fairness: Fairness
    events: tuple[Event | Undone, ...]
    history: tuple[Event, ...] | UnsetType = UNSET


class HintFrame(Struct, frozen=True, tag="hint"):
    reply_to: str
    action: Action
    message: str


class PongFrame(Struct, frozen=True, tag="pong"):
    reply_to: str
    now: datetime


class ErrorFrame(Struct, frozen=True, tag="error"):
    reply_to: str | None
    code: Code
    message: str


Frame: TypeAlias = (
    StateFrame | HintFrame | PongFrame | ErrorFrame | CompanyFrame | ChatFrame | NoticeFrame
)


def state_frame(
    table: Identity,
    state: TableState,
    extras: Extras,
    user_id: int | None,
    *,
    cause: Entry | None = None,
    reply_to: str | None = None,
    with_history: bool = False,
    all_hands: bool = False,
) -> StateFrame:
    public = public_frame(table, state, extras, cause, with_history)
    return for_viewer(public, state, extras, user_id, reply_to, all_hands)


def for_viewer(
    public: StateFrame,
    state: TableState,
    extras: Extras,
    user_id: int | None,
    reply_to: str | None,
    all_hands: bool,
) -> StateFrame:
    """Adds what is one viewer's own. `all_hands` is for an admin or a replay, never a player."""
    seat, match = extras.seat_of(user_id, state), state.match
    if seat is None:
        hands = open_hands(match) if match and all_hands else None
        return replace(public, reply_to=reply_to, open_hands=hands)
    hand, legal, cannot_end = own_part(match, seat) if match else ((), (), None)
    may_play = public.phase == "playing" and not state.computer_to_play
    is_news = public.events and not isinstance(public.events[0], Undone)
    return replace(
        public,
        reply_to=reply_to,
        you=seat,
        yours=extras.seats_of(user_id),
        hand=hand,
        legal=legal if may_play else (),
        cannot_end=cannot_end if may_play else None,
        can_undo=state.undo_target(seat) is not None,
        events=_last_events(state, seat) if is_news else public.events,
    )


def public_frame(
    table: Identity, state: TableState, extras: Extras, cause: Entry | None, with_history: bool
) -> StateFrame:
    """The table as a spectator may know it. `cause` is the entry that has just been applied."""
    rules = state.settings.rules
    seen = view(state.match, None) if state.match else before_the_deal(rules, len(state.seats))
    results = state.match.results if state.match else ()
    scoring = seen.scoring
    return StateFrame(
        version=state.version,
        reply_to=None,
        phase=state.phase,
        round=seen.round,
        you=None,
        yours=(),
        turn=state.turn,
        host=state.host,
        seats=_seats(state, extras, seen),
        most_players=rules.most_players,
        hand=(),
        open_hands=None,
        stock=seen.stock,
        piles=seen.piles,
        pot=seen.pot,
        collected=dict(seen.collected),
        legal=(),
        cannot_end=None,
        last_card_wins=seen.last_card_wins,
        can_undo=False,
        result=results[-1] if seen.shown_hands else None,
        results=results,
        shown_hands=seen.shown_hands,
        workings=seen.workings,
        leaders=scoring.leaders(results, seen.totals) if results else (),
        winners=state.winners,
        ended_early=state.ended_early,
        games=extras.earlier_games + state.adds_to_tally,
        past_winners=extras.past_winners,
        assisted=extras.assisted,
        next_table=extras.next_table if state.rematched else None,
        rules=seen.rules,
        rules_name=rules_name(seen.rules),
        house_rules=differences(seen.rules),
        scoring=ScoringFrame(
            scoring.title, scoring.unit, scoring.goal(seen.rules), scoring.has_one_round
        ),
        pace=state.settings.pace,
        undo=state.undo,
        hints=state.hints,
        clock=state.settings.clock,
        deadline=state.deadline,
        timed_out=state.timed_out and state.turn is not None,
        waiting_for=tuple(state.holding_up),
        fairness=Fairness(
            shuffle.commitment(table.secret),
            state.nonces,
            table.secret if state.phase == "finished" else None,
        ),
        events=_events(state, cause),
        history=_history(state) if with_history or isinstance(cause, Undid) else UNSET,
    )


def _seats(state: TableState, extras: Extras, seen: View) -> tuple[SeatFrame, ...]:
    earlier_wins, winners = dict(enumerate(extras.earlier_wins)), state.tally_winners
    return tuple(
        SeatFrame(
            name=None if seat.is_free else extras.names[number],
            kind=seat.kind,
            cards=seen.hand_sizes[number],
            score=seen.totals[number],
            standing=seen.standings[number],
            out=number in seen.dropped_out,
            ready=seat.ready,
            stand_in=seat.has_stand_in,
            stand_in_by=seat.stand_in_by,
            stand_in_turns=seat.stand_in_turns,
            promised=seat.promised,
            missed_turns=seat.missed_turns,
            guest=number in extras.guests,
            wins=earlier_wins.get(number, 0) + (number in winners),
        )
        for number, seat in enumerate(state.seats)
    )


def _events(state: TableState, cause: Entry | None) -> tuple[Event | Undone, ...]:
    if isinstance(cause, Undid):
        return (Undone(cause.seat),)
    if cause is not None and state.game_version == state.version:
        return _last_events(state, None)
    return ()


def _last_events(state: TableState, seat: int | None) -> tuple[Event, ...]:
    return tuple(as_seen(event, seat) for event in state.steps[-1].events)


def _history(state: TableState) -> tuple[Event, ...]:
    return tuple(as_seen(event, None) for step in state.steps for event in step.events)
