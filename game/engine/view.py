"""What a seat may know. Every card that reaches a person or a computer passes through here."""

from msgspec import Struct

from game.common.messages import Message, Text
from game.engine import round as rounds
from game.engine.actions import Action, PileName
from game.engine.cards import Cards
from game.engine.duties import why_turn_cannot_end
from game.engine.events import CardsDrawn, Event
from game.engine.match import Match
from game.engine.piles import PILE_NAMES, Piles
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS, scoring_of
from game.engine.scoring.base import Scoring, Seats, Totals


class View(Struct, frozen=True):
    rules: Rules
    seat: int | None  # None for a spectator
    hand_sizes: tuple[int, ...]
    piles: Piles
    totals: Totals
    standings: Totals
    round: int = 0
    turn: int | None = None
    hand: Cards = ()
    stock: int = 0
    passes: int = 0
    played: bool = False  # a card, in this turn
    acted: bool = False  # if not, ending the turn with no stock left is a pass
    last_card_wins: bool = False
    pot: int | None = None
    collected: tuple[tuple[PileName, int], ...] = ()
    dropped_out: Seats = ()
    legal: tuple[Action, ...] = ()
    cannot_end: Message | None = None
    # Once the round is over.
    shown_hands: tuple[Cards, ...] | None = None
    workings: tuple[Text, ...] = ()

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.rules)


def view(match: Match, seat: int | None) -> View:
    position, totals, scoring = match.position, match.totals, match.scoring
    hand, legal, cannot_end = ((), (), None) if seat is None else own_part(match, seat)
    return View(
        rules=match.rules,
        seat=seat,
        hand_sizes=tuple(len(hand) for hand in position.hands),
        piles=position.piles,
        totals=totals,
        standings=totals if position.over else scoring.standings(position, totals),
        round=match.round,
        turn=None if position.over else position.turn,
        hand=hand,
        stock=len(position.stock),
        passes=position.passes,
        played=position.played,
        acted=position.acted,
        last_card_wins=rounds.last_card_wins(match.rules, position),
        pot=scoring.pot(position, totals),
        collected=position.collected,
        dropped_out=match.dropped_out,
        legal=legal,
        cannot_end=cannot_end,
        shown_hands=position.hands if position.over else None,
        workings=match.workings if position.over else (),
    )


def own_part(match: Match, seat: int) -> tuple[Cards, tuple[Action, ...], Message | None]:
    """All that a seat knows and a spectator does not: its `hand`, `legal` and `cannot_end`."""
    rules, position = match.rules, match.position
    if seat != position.turn or position.over:
        return position.hands[seat], (), None
    return position.hand, rounds.legal(rules, position), why_turn_cannot_end(rules, position)


def open_hands(match: Match) -> tuple[Cards, ...]:
    """Every hand, though not the stock. No seat may be given this."""
    return match.position.hands


def before_the_deal(rules: Rules, seats: int) -> View:
    totals = (SYSTEMS[rules.scoring].starting_total,) * seats
    return View(rules, None, (0,) * seats, dict.fromkeys(PILE_NAMES, ()), totals, totals)


def as_seen(event: Event, seat: int | None) -> Event:
    """A draw is the only event that happens face down."""
    if isinstance(event, CardsDrawn) and event.seat != seat:
        return CardsDrawn(event.seat, event.count, cards=(), forced=event.forced)
    return event
