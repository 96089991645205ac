"""Lays out a round from a shuffled deck."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import Final

from game.engine.cards import Card, Cards, is_joker, is_king
from game.engine.piles import CORNERS, PILE_NAMES, SIDES, Piles
from game.engine.position import Position
from game.engine.rules import Rules

SMALLEST_HAND: Final = 3


def hand_sizes(
    rules: Rules, seats: int, out: Collection[int] = (), fewer_cards: Sequence[int] = ()
) -> list[int]:
    """How many cards each seat is dealt. `fewer_cards` is by seat, or empty if all get the same."""
    return [
        0 if seat in out else max(SMALLEST_HAND, rules.hand_size - fewer)
        for seat, fewer in enumerate(fewer_cards or [0] * seats)
    ]


def lay_out(rules: Rules, deck: Cards, sizes: Sequence[int], first: int) -> Position:
    """From the top: a whole hand to each seat in turn, then the sides clockwise."""
    stock = deque(deck)
    hands = tuple(tuple(stock.popleft() for _ in range(size)) for size in sizes)
    piles: Piles = dict.fromkeys(PILE_NAMES, ())
    for side, turned_up in [(side, stock.popleft()) for side in SIDES]:
        card: Card | None = turned_up
        while card and _sets_aside(rules, card, piles, stock):
            card = None if all(map(is_joker, stock)) else stock.popleft()
        piles[side] = (card,) if card else ()
    return Position(hands, tuple(stock), piles, first)


def _sets_aside(rules: Rules, card: Card, piles: Piles, stock: deque[Card]) -> bool:
    """Puts a card that cannot start a side where it belongs, and says whether it did."""
    if is_joker(card):
        stock.append(card)
        return True
    if is_king(card) and rules.dealt_kings == "corner":
        piles[next(corner for corner in CORNERS if not piles[corner])] = (card,)
        return True
    return False
