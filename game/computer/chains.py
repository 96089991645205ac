"""The deck as two chains of alternating color, with two copies of each link.

A link is a number from 0 to 25. Each chain runs from its ace to its king, and a card fits only on
the link above its own. Counts are lists with a place for each link.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from game.engine.cards import DECK, Card, face, is_red, rank

LENGTH: Final = 13
LINKS: Final = 2 * LENGTH
COPIES: Final = 2
LINK_OF: Final = {card: (rank(card) + is_red(card)) % 2 * LENGTH + rank(card) - 1 for card in DECK}


def link(card: Card) -> int:
    return LINK_OF[face(card)]


def counts(cards: Iterable[Card]) -> list[int]:
    """A joker counts only once it stands for a card."""
    found = [0] * LINKS
    for card in cards:
        if (each := LINK_OF.get(card[-2:])) is not None:
            found[each] += 1
    return found


def needing_a_side(copies: Sequence[int]) -> int:
    """How many of these cards have no copy of the link above to rest on. Four sides take four."""
    return sum(max(0, copies[c] - copies[c + 1]) for c in range(LINKS) if c % LENGTH < LENGTH - 1)
