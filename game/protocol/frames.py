"""The frames that the server sends over a socket. docs/bots/protocol.md describes each field."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from game.common.errors import Code
from game.common.messages import Text
from game.engine.actions import Action, Move, PileName, Play
from game.engine.cards import Cards
from game.engine.events import Event
from game.engine.piles import Piles
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult
from game.review.second_tries import Grade
from game.table.entries import Days, Help, Kind, Pace, SeatKind, UndoMode
from game.table.outcomes import Ending
from game.table.policy import RunBy
from game.table.seat_owners import TallyLine
from game.table.state import EarlyEnd, Phase


class Undone(Struct, frozen=True, tag="undo"):
    seat: int


class SeatFrame(Struct, frozen=True):
    name: Text | None  # None while the seat is free
    face: str | None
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
    missed_last_game: bool
    guest: bool
    bot: bool
    player: int | None  # between strangers, whom to block or report
    can_be_asked_for: bool
    had_turn: bool
    excused: bool
    left: bool
    won: bool
    wins: int
    help: Help | None


class OutcomeFrame(Struct, frozen=True):
    seat: int
    ending: Ending
    place: int | None
    won: bool


class OwnOutcomeFrame(Struct, frozen=True):
    ending: Ending
    counts: bool


class ScoringFrame(Struct, frozen=True):
    title: Text
    unit: str
    goal: Text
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
    kind: Kind
    may: tuple[str, ...]
    rated: bool
    if_ended_now: Literal["win", "loss"] | None
    run_by: RunBy
    strangers: bool
    listed: bool
    seats: tuple[SeatFrame, ...]
    most_players: int
    hand: Cards
    open_hands: tuple[Cards, ...] | None
    stock: int
    piles: Piles
    pot: int | None
    collected: dict[PileName, int]
    legal: tuple[Action, ...]
    cannot_end: Text | None
    last_card_wins: bool
    can_undo: bool
    result: RoundResult | None
    results: tuple[RoundResult, ...]
    shown_hands: tuple[Cards, ...] | None
    workings: tuple[Text, ...]
    leaders: tuple[int, ...]
    winners: tuple[int, ...] | None
    outcomes: tuple[OutcomeFrame, ...]
    your_outcome: OwnOutcomeFrame | None
    ended_early: EarlyEnd | None
    games: int
    past_winners: tuple[TallyLine, ...]
    assisted: bool
    next_table: str | None
    rules: Rules
    rules_name: Text
    is_preset: bool
    house_rules: tuple[Text, ...]
    scoring: ScoringFrame
    pace: Pace
    undo: UndoMode
    hints: bool
    clock: int | None
    days: Days | None
    deadline: datetime | None
    timed_out: bool
    waiting_for: tuple[int, ...]
    fairness: Fairness
    events: tuple[Event | Undone, ...]
    history: tuple[Event, ...] | UnsetType = UNSET


class HintFrame(Struct, frozen=True, tag="hint"):
    reply_to: str
    action: Action
    message: Text


class VerdictFrame(Struct, frozen=True, tag="verdict"):
    """How another try at a turn went."""

    reply_to: None
    grade: Grade
    message: Text
    better: tuple[Text, ...]  # a sentence for each of `plays`, and for how that turn ends
    plays: tuple[Play | Move, ...]


class PongFrame(Struct, frozen=True, tag="pong"):
    reply_to: str
    now: datetime
    build: str = ""  # changes when the site's scripts do


class ErrorFrame(Struct, frozen=True, tag="error"):
    reply_to: str | None
    code: Code
    message: Text


class RequestFrame(Struct, frozen=True):
    id: int
    name: Text
    seat: int
    seats: tuple[int, ...]  # that would move: all of a shared device's, if it is gone
    admit_from: datetime


class OwnRequestFrame(Struct, frozen=True):
    seat: int
    declined: bool
    lapsed: bool
    can_be_vouched_for: bool  # by a player other than the seat's owner


class CallFrame(Struct, frozen=True):
    url: str
    host: str


class CompanyFrame(Struct, frozen=True, tag="company"):
    reply_to: None
    present: tuple[int, ...]
    overdue: tuple[int, ...]
    reachable: tuple[int, ...]
    just_nudged: tuple[int, ...]
    shared_devices: tuple[tuple[int, ...], ...]
    inspected: bool
    requests: tuple[RequestFrame, ...]
    own_request: OwnRequestFrame | None
    promised: tuple[int, ...]
    lost: tuple[int, ...]
    left_behind: tuple[int, ...]
    call: CallFrame | None
    may_set_call: bool


class LineFrame(Struct, frozen=True):
    id: int
    author: int  # the same at every table, for muting
    seat: int | None
    name: Text
    text: str
    nudged: int | None


class ChatFrame(Struct, frozen=True, tag="chat"):
    reply_to: None
    lines: tuple[LineFrame, ...]
    earlier: bool  # than this connection


class NoticeFrame(Struct, frozen=True, tag="notice"):
    reply_to: None
    text: str


class PartsFrame(Struct, frozen=True, tag="parts"):
    """A feed's parts of the page, as they now stand. None if the viewer can no longer see them."""

    reply_to: None
    html: str | None


Frame: TypeAlias = (
    StateFrame
    | HintFrame
    | VerdictFrame
    | PongFrame
    | ErrorFrame
    | CompanyFrame
    | ChatFrame
    | NoticeFrame
    | PartsFrame
)
