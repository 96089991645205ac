"""Whether a hand can be emptied in one turn, decided without search.

The deck forms two chains of alternating color, king down to ace, with two copies of each link.
A card needs its own copy of the link above it to rest on, or else one of the four sides.
"""

from collections import Counter
from itertools import chain

from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import KING, Cards, is_red, rank
from game.engine.piles import SIDES, Piles


def can_go_out(table: Piles, hand: Cards) -> bool:
    if _cards_needing_a_side(table, hand) > len(SIDES):
        return False
    # One free side is enough to rearrange everything, so build until one is within reach.
    while hand and all(table[side] for side in SIDES) and not piles.moves(table):
        builds = piles.plays(table, hand)
        if not builds:
            return False
        table, hand = after(table, hand, builds[0])
    return True


def after(table: Piles, hand: Cards, action: Play | Move) -> tuple[Piles, Cards]:
    if isinstance(action, Play):
        hand = tuple(card for card in hand if card != action.card)
    return piles.after(table, action), hand


def _cards_needing_a_side(table: Piles, hand: Cards) -> int:
    copies = Counter((rank(card), is_red(card)) for card in chain(hand, *table.values()))
    return sum(
        max(0, count - copies[number + 1, not red])
        for (number, red), count in copies.items()
        if number != KING
    )
