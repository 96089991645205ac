"""The inputs of the network for ordinary corners: the end of a turn, as counts of links."""

from collections.abc import Sequence
from itertools import product
from math import comb
from typing import Final

from game.computer.chains import LENGTH, LINKS
from game.computer.expert.facts import (
    FACE_VALUES,
    GENERAL,
    JOKERS_HELD,
    NEXT_HAND,
    STEPS,
    STOCK,
    general_features,
)

# The six ways in which a link's two copies lie, by 3 × those on the table + those in the hand.
# Jokers can make a third and a fourth copy, which count as two.
SPLIT: Final = (0, 1, 2, 3, 4, 4, *[5] * 9)
LAID: Final = (0, 0, 0, 1, 1, 2)  # by split
UNSEEN: Final = (2, 1, 0, 1, 0, 0)  # the same
CAPPED: Final = (0, 1, 2, 2, 2)
NO_LINK: Final = 6  # below an ace, or above a king

WINDOWS: Final = 7 * 6 * 7 * 3 * 3
INPUTS: Final = WINDOWS + (GENERAL + 8) * STEPS


def _expected_need(eighths: int, split: int, above: int) -> int:
    """In hundredths: the copies of a link with nothing to rest on, for the next player.

    That player holds each unseen card with a chance of `eighths` in 8.
    """

    def chance(split: int, held: int) -> float:
        share, unseen = eighths / 8, UNSEEN[split]
        return comb(unseen, held) * share**held * (1 - share) ** (unseen - held)

    return round(
        100
        * sum(
            chance(split, own) * chance(above, rests) * (LAID[split] + own - LAID[above] - rests)
            for own, rests in product(range(UNSEEN[split] + 1), range(UNSEEN[above] + 1))
            if LAID[split] + own > LAID[above] + rests
        )
    )


EXPECTED_NEED: Final = tuple(
    _expected_need(*each) for each in product(range(9), range(6), range(6))
)


def active_inputs(
    table: Sequence[int], hand: Sequence[int], bottoms: Sequence[int], facts: Sequence[int]
) -> list[int]:
    """A window around each link, shared by all ranks, and then the overall features.

    A need is a count of cards with nothing to rest on. A gap is a link that would lessen the
    player's own, and the outs are its unseen copies.
    """
    held = sides = laid = face_values = 0
    for c in range(LINKS):
        held, sides, laid = held + hand[c], sides + bottoms[c], laid + table[c]
        face_values += hand[c] * FACE_VALUES[c % LENGTH]
    unseen = max(1, 2 * LINKS - laid - held)
    expectations = 36 * min(8, (16 * facts[NEXT_HAND] + unseen) // (2 * unseen))

    found = []
    own_need = others_need = table_need = expected = gaps = outs = unseen_that_fit = 0
    is_open = sides < 4
    for c in range(LINKS):
        place, t, h = c % LENGTH, table[c], hand[c]
        split, above, below, bottoms_below = SPLIT[t * 3 + h], NO_LINK, NO_LINK, 0
        fits = has_spare_rest = True
        if place < LENGTH - 1:
            t_above, h_above = table[c + 1], hand[c + 1]
            above, short = SPLIT[t_above * 3 + h_above], t + h - t_above - h_above
            own_need += short if short > 0 else 0
            others_need += h_above - h if h_above > h else 0
            table_need += t - t_above if t > t_above else 0
            expected += EXPECTED_NEED[expectations + split * 6 + above]
            fits, has_spare_rest = t_above + bottoms[c] > t, short < 0
        if place:
            below, bottoms_below = SPLIT[table[c - 1] * 3 + hand[c - 1]], CAPPED[bottoms[c - 1]]
            if has_spare_rest and table[c - 1] + hand[c - 1] > t + h:
                gaps, outs = gaps + 1, outs + UNSEEN[split]
        if fits:
            unseen_that_fit += UNSEEN[split]
            is_open = is_open or bottoms[c] > 0
        found.append(
            (((above * 6 + split) * 7 + below) * 3 + CAPPED[bottoms[c]]) * 3 + bottoms_below
        )

    kings = hand[LENGTH - 1] + hand[LINKS - 1]
    unseen_kings = max(0, 4 - kings - table[LENGTH - 1] - table[LINKS - 1])
    jokers = facts[JOKERS_HELD]
    overall = general_features(facts, held, sides, kings, unseen_kings, face_values)
    overall += [
        own_need,
        others_need if facts[STOCK] else 16 + min(others_need, 15),
        table_need,
        max(0, min(own_need - 4, 3)) * 8 + min(outs, 7),
        expected // 33,
        is_open * 16 + min(unseen_that_fit, 15),
        is_open * 16 + max(0, min((expected - 175) // 50, 15)),
        1 + max(0, own_need - min(gaps, jokers)) if jokers else 0,
    ]
    for number, value in enumerate(overall):
        found.append(WINDOWS + number * STEPS + min(value, STEPS - 1))
    return found
