"""What both networks are told of the round and the match, apart from where each card lies.

The trainer compiles this module's function and those of the two feature modules, so they all keep
to plain loops over numbers.
"""

from collections.abc import Sequence
from typing import Final

# The places in a list of facts.
STOCK, PLAYERS, NEXT_HAND, LEAST_HAND, PASSES_LEFT, PLAYED = range(6)
MUST_PLAY, PLAY_ON, DRAW, AIM, JOKERS_HELD, JOKERS_UNSEEN = range(6, 12)
# In a match: the points that would reach the target or else the rounds of chips after this one,
# and the lead over the best of the others.
ROOM, LEAD = range(12, 14)
FACTS: Final = 14
# What is played for.
FOR_THE_WIN, FOR_POINTS, FOR_CARD_VALUES, FOR_CHIPS = range(4)

FACE_VALUES: Final = (25, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
CARD_VALUES_PER_POINT: Final = 4  # so that both kinds of total are on one scale

STEPS: Final = 32  # values that each overall feature can take
GENERAL: Final = 21


def general_features(
    facts: Sequence[int], held: int, sides: int, kings: int, unseen_kings: int, face_values: int
) -> list[int]:
    """`held` and `face_values` leave out jokers. `sides` counts those that are not empty."""
    aim, stock, jokers = facts[AIM], facts[STOCK], facts[JOKERS_HELD]
    held, face_values = held + jokers, face_values + 25 * jokers
    penalty = held + 9 * (kings + jokers)
    gap = facts[LEAST_HAND] + 9 * (unseen_kings + facts[JOKERS_UNSEEN]) - penalty
    unit = CARD_VALUES_PER_POINT if aim == FOR_CARD_VALUES else 1
    cost = face_values // unit if aim == FOR_CARD_VALUES else penalty
    room, lead = facts[ROOM] // unit, facts[LEAD] // unit
    has_target = aim in (FOR_POINTS, FOR_CARD_VALUES)
    return [
        stock,
        facts[PLAYERS],
        facts[NEXT_HAND],
        facts[LEAST_HAND],
        facts[PASSES_LEFT],
        facts[MUST_PLAY] * 2 + facts[PLAY_ON],
        facts[DRAW],
        aim * 2 + facts[PLAYED],
        held,
        sides,
        kings * 5 + unseen_kings,
        0 if stock else 16 + max(-15, min(gap, 15)),
        # What the hand would cost, for each aim that cares.
        min(penalty, 60) // 2 if aim else 31,
        face_values // 6 if aim == FOR_CARD_VALUES else 31,
        min(stock // facts[PLAYERS], 15),
        jokers * 3 + facts[JOKERS_UNSEEN] + (0 if stock else 9),
        16 + max(-15, min(facts[LEAST_HAND] - held, 15)),
        # Where the match stands, and where it would if this hand were counted now.
        1 + min(room // 3, 15) if has_target else 20 + min(room, 5) if aim else 0,
        16 + max(-12, min(lead // 3, 12)) if aim else 0,
        10 + max(-3, min((room - cost - 1) // 2, 10)) if has_target else 0,
        16 + max(-12, min((lead - cost) // 3, 12)) if aim else 0,
    ]
