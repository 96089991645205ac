"""Takes cards from the stock, for the player whose turn it is."""

from typing import TypeAlias

from msgspec.structs import replace

from game.engine import piles
from game.engine.actions import PileName
from game.engine.cards import Card, Cards, is_king
from game.engine.events import CardsDrawn, Events, KingDrawn
from game.engine.piles import CORNERS, Piles
from game.engine.position import Position
from game.engine.rules import Rules

Outcome: TypeAlias = tuple[Position, Events]


def draw(rules: Rules, position: Position, count: int, forced: bool = False) -> Outcome:
    cards = position.stock[:count]
    if not cards:
        return position, ()
    table, seat = position.piles, position.turn
    events: Events = ()
    if rules.drawn_kings == "corner":
        table, cards, kings = _kings_to_corners(table, cards)
        events = tuple(KingDrawn(seat, king, corner) for king, corner in kings)
    if cards:
        events += (CardsDrawn(seat, len(cards), cards, forced),)
    position = position.with_hand(position.hand + cards)
    return replace(position, stock=position.stock[count:], piles=table, drew=True), events


def draw_until_play(rules: Rules, position: Position) -> Outcome:
    if not rules.draw_until_play or piles.openings(rules, position.piles, position.hand):
        return position, ()
    held, drawn, found = len(position.hand), position, False
    while drawn.stock and not found:
        before, (drawn, _) = drawn, draw(rules, drawn, 1)
        # A king that went to a corner does not end the draw, unless it was the last card.
        if drawn.hand != before.hand or not drawn.stock:
            found = bool(piles.plays(rules, drawn.piles, drawn.hand[held:]))
    count = len(position.stock) - len(drawn.stock)
    return draw(rules, replace(position, forced=found), count, forced=True)


def _kings_to_corners(
    table: Piles, cards: Cards
) -> tuple[Piles, Cards, list[tuple[Card, PileName]]]:
    """The piles afterward, the cards that are left for the hand, and where each king went."""
    empty = (corner for corner in CORNERS if not table[corner])
    kings = list(zip(filter(is_king, cards), empty, strict=False))
    kept = tuple(card for card in cards if card not in dict(kings))
    return table | {corner: (king,) for king, corner in kings}, kept, kings
