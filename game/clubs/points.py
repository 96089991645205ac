"""Points for finishing places, which are fair between tables of different sizes. Pure."""

from collections.abc import Sequence
from typing import Final, TypeAlias

# It divides evenly among one to five opponents, ties included.
FIRST_PLACE: Final = 120
AVERAGE: Final = FIRST_PLACE // 2

# How well a seat did, for comparing it with the others at its table. Higher is better.
Merit: TypeAlias = tuple[int, ...]


def for_places(merits: Sequence[Merit]) -> list[int]:
    """By the share of opponents that each beat, where a tie is half. They average `AVERAGE`."""
    return [
        AVERAGE * (sum((own > other) + (own >= other) for other in merits) - 1) // (len(merits) - 1)
        for own in merits
    ]


def merit(scoring: str, won: bool, total: int, by_round: Sequence[int]) -> Merit:
    """Winners come first, then under elimination who lasted longer, then the better total."""
    last_scored = max((number for number, points in enumerate(by_round) if points), default=0)
    lasted = last_scored if scoring == "elimination" and not won else 0
    return won, lasted, total if scoring in ("chips", "corners") else -total
