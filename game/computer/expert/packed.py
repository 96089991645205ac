"""A hand or the table as one integer, for searches that visit too many positions for the engine.

Each link of `chains` has two bits: 01 for one copy and 11 for both. So `bit_count` counts cards.
There is an unused pair of bits below each chain. Every pile is taken to have been moved if it can
be, since a pile that one player leaves, the next can move. Jokers and suits are not described.

The trainer compiles these functions, so those that it uses keep to plain arithmetic.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Final, TypeAlias

from game.computer.chains import LENGTH, LINK_OF
from game.engine.cards import Card, Cards, face
from game.engine.piles import Piles

Packed: TypeAlias = int

SIDES: Final = 4
CHAIN_BITS: Final = 2 * (LENGTH + 1)
# One card of each link, in the order of `chains`.
LINKS: Final = tuple(4 << 2 * rank + CHAIN_BITS * n for n in range(2) for rank in range(LENGTH))
ONE_OF_EACH: Final = sum(LINKS)
DECK: Final = 3 * ONE_OF_EACH
KINGS: Final = 3 * (LINKS[LENGTH - 1] + LINKS[-1])


def of_card(card: Card) -> Packed:
    return LINKS[LINK_OF[face(card)]]


def of_cards(cards: Iterable[Card]) -> Packed:
    found = 0
    for card in cards:
        found = plus(found, of_card(card))
    return found


def of_piles(piles: Piles) -> Packed:
    return of_cards(chain(*piles.values()))


def each_card(cards: Packed) -> list[Packed]:
    return [link for link in LINKS for copy in (link, 2 * link) if cards & copy]


def counts(cards: Packed) -> tuple[int, ...]:
    """As `chains.counts`."""
    return tuple((cards & 3 * link).bit_count() for link in LINKS)


def side_bottoms(table: Packed) -> tuple[int, ...]:
    """Counted in the same way."""
    rests = table >> 2 | KINGS
    return counts((table | rests) ^ rests)


def picked_from(hand: Cards, wanted: Packed) -> Cards:
    """The real cards that `wanted` stands for."""
    found = []
    for card in hand:
        if wanted & of_card(card):
            wanted = minus(wanted, of_card(card))
            found.append(card)
    return tuple(found)


def plus(cards: Packed, more: Packed) -> Packed:
    return cards | more | (cards & more) << 1


def minus(cards: Packed, some: Packed) -> Packed:
    left = cards ^ some
    return (left | left >> 1) & ONE_OF_EACH | left & (left & ONE_OF_EACH) << 1


def need(cards: Packed) -> int:
    """As `chains.needing_a_side`."""
    rests = cards >> 2 | KINGS
    return ((cards | rests) ^ rests).bit_count()


def building(table: Packed) -> Packed:
    """One of each link that fits a pile, or an empty corner."""
    spare = (table >> 2 | KINGS | table) ^ table
    return (spare | spare >> 1) & ONE_OF_EACH


def can_lay(table: Packed, cards: Packed) -> bool:
    """Whether one turn can lay just these cards. One free side is enough to rearrange anything."""
    if need(plus(table, cards)) > SIDES:
        return False
    while need(table) == SIDES:
        built = cards & building(table)
        if not built:
            return not cards
        table, cards = plus(table, built), minus(cards, built)
    return True
