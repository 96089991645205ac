"""What a seat may know. Every card that reaches a person or a computer passes through here."""

from msgspec import Struct

from game.engine import round as rounds
from game.engine.actions import Action
from game.engine.cards import Card, Cards
from game.engine.events import CardsDrawn, Event
from game.engine.match import Match
from game.engine.piles import Piles
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS


class View(Struct, frozen=True):
    rules: Rules
    round: int
    seat: int | None  # None for a spectator
    turn: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    stock: int
    piles: Piles
    passes: int
    totals: tuple[int, ...]
    legal: tuple[Action, ...]
    cannot_end: str | None
    shown_hands: tuple[Cards, ...] | None  # once the round is over
    costs: dict[Card, int]  # what each shown card counted


def view(match: Match, seat: int | None) -> View:
    position = match.position
    to_play = seat == position.turn and not position.over
    shown = position.hands if position.over else None
    cost = SYSTEMS[match.rules.scoring].card_cost
    return View(
        rules=match.rules,
        round=match.round,
        seat=seat,
        turn=None if position.over else position.turn,
        hand=() if seat is None else position.hands[seat],
        hand_sizes=tuple(len(hand) for hand in position.hands),
        stock=len(position.stock),
        piles=position.piles,
        passes=position.passes,
        totals=match.totals,
        legal=rounds.legal(match.rules, position) if to_play else (),
        cannot_end=rounds.why_turn_cannot_end(match.rules, position) if to_play else None,
        shown_hands=shown,
        costs={card: cost(card) for hand in shown or () for card in hand},
    )


def as_seen(event: Event, seat: int | None) -> Event:
    """A draw is the only event that happens face down."""
    if isinstance(event, CardsDrawn) and event.seat != seat:
        return CardsDrawn(event.seat, event.count, cards=())
    return event
