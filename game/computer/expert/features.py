"""What the network is told about the position at the end of a turn.

The trainer compiles this same function, so it keeps to plain loops over numbers.
"""

from collections.abc import Sequence
from typing import Final

from game.computer.chains import LENGTH, LINKS

# The places in `facts`.
STOCK, PLAYERS, NEXT_HAND, LEAST_HAND, PASSES_LEFT, PLAYED, MUST_PLAY, PLAY_ON, DRAW, AIM = range(
    10
)
FACTS: Final = 10
# What is played for.
FOR_THE_WIN, FOR_POINTS, FOR_CARD_VALUES, FOR_CHIPS = range(4)

# The six ways in which a link's two copies lie, by 3 × those on the table + those in the hand.
# Jokers can make a third and a fourth copy, which count as two.
SPLIT: Final = (0, 1, 2, 3, 4, 4, *[5] * 9)
CAPPED: Final = (0, 1, 2, 2, 2)
NO_LINK: Final = 6  # below an ace, or above a king
FACE_VALUES: Final = (25, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)

WINDOWS: Final = 7 * 6 * 7 * 3 * 3
STEPS: Final = 32  # values that each of the overall features can take
OVERALL: Final = 18
INPUTS: Final = WINDOWS + OVERALL * STEPS


def active_inputs(
    table: Sequence[int], hand: Sequence[int], bottoms: Sequence[int], facts: Sequence[int]
) -> list[int]:
    """A window around each link, shared by all ranks, and then the overall features."""
    found = []
    held = sides = own_need = others_need = table_need = face_values = 0
    for c in range(LINKS):
        place, t, h = c % LENGTH, table[c], hand[c]
        above = below = NO_LINK
        bottoms_below = 0
        if place:
            below, bottoms_below = SPLIT[table[c - 1] * 3 + hand[c - 1]], CAPPED[bottoms[c - 1]]
        if place < LENGTH - 1:
            t_above, h_above = table[c + 1], hand[c + 1]
            above = SPLIT[t_above * 3 + h_above]
            own_need += t + h - t_above - h_above if t + h > t_above + h_above else 0
            others_need += h_above - h if h_above > h else 0
            table_need += t - t_above if t > t_above else 0
        window = (above * 6 + SPLIT[t * 3 + h]) * 7 + below
        found.append((window * 3 + CAPPED[bottoms[c]]) * 3 + bottoms_below)
        held += h
        sides += bottoms[c]
        face_values += h * FACE_VALUES[place]

    kings = hand[LENGTH - 1] + hand[LINKS - 1]
    unseen_kings = max(0, 4 - kings - table[LENGTH - 1] - table[LINKS - 1])
    gap = facts[LEAST_HAND] + 9 * unseen_kings - held - 9 * kings
    overall = (
        facts[STOCK],
        facts[PLAYERS],
        facts[NEXT_HAND],
        facts[LEAST_HAND],
        facts[PASSES_LEFT],
        facts[MUST_PLAY] * 2 + facts[PLAY_ON],
        facts[DRAW],
        facts[AIM] * 2 + facts[PLAYED],
        held,
        sides,
        kings * 5 + unseen_kings,
        own_need,
        others_need if facts[STOCK] else 16 + min(others_need, 15),
        table_need,
        0 if facts[STOCK] else 16 + max(-15, min(gap, 15)),
        # What the hand would cost, for each aim that cares.
        min(held + 9 * kings, 60) // 2 if facts[AIM] else 31,
        face_values // 6 if facts[AIM] == FOR_CARD_VALUES else 31,
        min(facts[STOCK] // facts[PLAYERS], 15),
    )
    for number in range(OVERALL):
        found.append(WINDOWS + number * STEPS + min(overall[number], STEPS - 1))
    return found
