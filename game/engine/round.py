"""One round: the deal, what is legal, and what each action does."""

from typing import Final, TypeAlias

from msgspec.structs import replace

from game.engine import piles
from game.engine.actions import Action, End, IllegalActionError, Move, Play
from game.engine.cards import Cards
from game.engine.events import (
    CardPlayed,
    CardsDrawn,
    Events,
    PileMoved,
    RoundBegan,
    RoundEnded,
    TurnEnded,
)
from game.engine.piles import CORNERS, SIDES, Piles
from game.engine.position import Position
from game.engine.rules import HAND_SIZE, Rules

Outcome: TypeAlias = tuple[Position, Events]

STALLING_CIRCUITS: Final = 3


def deal(rules: Rules, deck: Cards, players: int, first: int) -> Outcome:
    """Deal from the top: a whole hand to each seat in order, then the sides clockwise."""
    hands = tuple(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(players))
    rest = deck[players * HAND_SIZE :]
    table: Piles = {side: (card,) for side, card in zip(SIDES, rest, strict=False)}
    table |= dict.fromkeys(CORNERS, ())
    position, events = _begin_turn(rules, Position(hands, rest[len(SIDES) :], table, first))
    return position, (RoundBegan(first), *events)


def legal(rules: Rules, position: Position) -> tuple[Action, ...]:
    """Every action open to the player whose turn it is."""
    if position.over:
        return ()
    ending = [] if why_turn_cannot_end(rules, position) else [End()]
    return (*_openings(position.piles, position.hand), *ending)


def why_turn_cannot_end(rules: Rules, position: Position) -> str | None:
    stalled = position.passes >= STALLING_CIRCUITS * len(position.hands) and not position.acted
    if rules.block == "stuck" and stalled and _openings(position.piles, position.hand):
        return "Everyone has passed three times, so you must play a card or move a pile."
    return None


def act(rules: Rules, position: Position, action: Action) -> Outcome:
    """Make an action for the player whose turn it is, or raise IllegalActionError."""
    if position.over:
        raise IllegalActionError("This round is over.")
    match action:
        case Play():
            return _play(position, action)
        case Move():
            return _move(position, action)
        case End():
            return _end_turn(rules, position)


def _openings(table: Piles, hand: Cards) -> list[Play | Move]:
    return [*piles.plays(table, hand), *piles.moves(table)]


def _play(position: Position, play: Play) -> Outcome:
    if play.card not in position.hand:
        raise IllegalActionError("That card is not in your hand.")
    if not piles.takes(position.piles, play.to, play.card):
        raise IllegalActionError(piles.why_not(position.piles, play))
    hand = tuple(card for card in position.hand if card != play.card)
    position = replace(
        position.with_hand(hand), piles=piles.after(position.piles, play), acted=True
    )
    played = CardPlayed(position.turn, play.card, play.to)
    if hand:
        return position, (played,)
    return replace(position, over=True), (played, RoundEnded(position.turn))


def _move(position: Position, move: Move) -> Outcome:
    if move not in piles.moves(position.piles):
        raise IllegalActionError(piles.why_not(position.piles, move))
    moved = PileMoved(position.turn, position.piles[move.source], move.source, move.to)
    return replace(position, piles=piles.after(position.piles, move), acted=True), (moved,)


def _end_turn(rules: Rules, position: Position) -> Outcome:
    if reason := why_turn_cannot_end(rules, position):
        raise IllegalActionError(reason)
    position, drawn = _draw(position) if rules.draw == "end" else (position, ())
    events = (*drawn, TurnEnded(position.turn, passed=not position.acted))
    position = replace(position, passes=0 if position.acted else position.passes + 1, acted=False)
    if _is_blocked(rules, position):
        return replace(position, over=True), (*events, RoundEnded(None))
    position = replace(position, turn=(position.turn + 1) % len(position.hands))
    position, begun = _begin_turn(rules, position)
    return position, (*events, *begun)


def _begin_turn(rules: Rules, position: Position) -> Outcome:
    return _draw(position) if rules.draw == "start" else (position, ())


def _draw(position: Position) -> Outcome:
    cards = position.stock[:1]
    if not cards:
        return position, ()
    position = position.with_hand(position.hand + cards)
    position = replace(position, stock=position.stock[len(cards) :], acted=True)
    return position, (CardsDrawn(position.turn, len(cards), cards),)


def _is_blocked(rules: Rules, position: Position) -> bool:
    if rules.block == "passes":
        return position.passes >= len(position.hands)
    return not position.stock and not any(_openings(position.piles, h) for h in position.hands)
