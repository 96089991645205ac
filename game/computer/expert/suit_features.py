"""The inputs of the network for suit corners, where a link's two copies are no longer alike."""

from collections.abc import Sequence
from typing import Final

from game.computer.chains import LENGTH, LINK_OF
from game.computer.expert.facts import FACE_VALUES, GENERAL, STEPS, general_features
from game.engine.cards import DECK

# Where a card is. One with no flag is unseen. A joker gives its name the last three flags only.
HELD, LAID, SIDE_BOTTOM, SIDE_TOP, CORNER_TOP = 1, 2, 4, 8, 16
CARDS: Final = len(DECK)
LINK: Final = tuple(LINK_OF[card] for card in DECK)
# Where sides are built in suit, each suit is a chain and each card a link of its own.
LINK_IN_SUIT: Final = tuple(range(CARDS))

WINDOWS: Final = 3 * 6 * 8 * 4 * 8
INPUTS: Final = WINDOWS + (GENERAL + 4) * STEPS


def kind_of(place: int) -> int:
    """0 if held, 1 if unseen, 2 at the bottom of a side, and 3 if it can never move again."""
    if place & HELD:
        return 0
    return 2 if place & SIDE_BOTTOM else 3 if place & LAID else 1


def active_inputs(places: Sequence[int], facts: Sequence[int], in_suit: bool = False) -> list[int]:
    """A window around each card that can still move, and then the overall features.

    `places` has each card's flags, in the order of `DECK`. `in_suit` is of the sides.
    """
    link = LINK_IN_SUIT if in_suit else LINK
    # By link, as bits: 1 if a copy is held, 2 if one is unseen, and 4 if one ends a side that way.
    as_rest, as_follower = [0] * (CARDS + 1), [0] * (CARDS + 1)
    for card in range(CARDS):
        kind = kind_of(places[card])
        loose = 1 << kind if kind < 2 else 0
        as_rest[link[card]] |= loose | (4 if places[card] & SIDE_TOP else 0)
        as_follower[link[card]] |= loose | (4 if places[card] & SIDE_BOTTOM else 0)

    found = []
    held = sides = kings = unseen_kings = face_values = 0
    own_need = held_that_fit = unseen_that_fit = piles_that_fit = 0
    for card in range(CARDS):
        kind, rank = kind_of(places[card]), card % LENGTH
        sides += places[card] & SIDE_BOTTOM > 0
        if kind == 3:
            continue
        above, rests, below, followers = 5, 0, 3, 0
        if rank < LENGTH - 1:
            rests, place = as_rest[link[card] + 1], places[card + 1]
            above = (
                2 if place & CORNER_TOP else 3 if place & SIDE_TOP else 4 if place > HELD else place
            )
        if rank:
            below, followers = kind_of(places[card - 1]), as_follower[link[card] - 1]
        found.append((((kind * 6 + above) * 8 + rests) * 4 + below) * 8 + followers)

        fits, is_king = above in (2, 5) or rests >= 4, above == 5
        own_need += kind != 1 and not (fits or above == HELD or rests & 1)
        piles_that_fit += fits and kind == 2
        if kind == 0:
            held, kings, held_that_fit = held + 1, kings + is_king, held_that_fit + fits
            face_values += FACE_VALUES[rank]
        elif kind == 1:
            unseen_kings, unseen_that_fit = unseen_kings + is_king, unseen_that_fit + fits

    is_open = sides < 4 or piles_that_fit > 0
    overall = general_features(facts, held, sides, kings, unseen_kings, face_values)
    overall += [own_need, held_that_fit, is_open * 16 + min(unseen_that_fit, 15), piles_that_fit]
    for number, value in enumerate(overall):
        found.append(WINDOWS + number * STEPS + min(value, STEPS - 1))
    return found
