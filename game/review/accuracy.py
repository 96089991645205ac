"""How near a player's turns came to the best that they could have done, from 0 to 100."""

import math
import statistics
from collections.abc import Sequence
from typing import Final

from game.computer.levels import Level
from game.engine.match import Match
from game.engine.position import Position
from game.review.comparison import Comparison

# The same at every table, so that rounds can be compared. Against Expert alone, overlooking a play
# would pass for holding a card back, and a beginner would score as well as the usual advice.
YARDSTICKS: Final[tuple[Level, ...]] = ("smart", "expert")
# A turn that falls 10 points of the chance to win short of a yardstick gets half of its marks.
HALVING_LOSS: Final = 0.1


def of_turn(start: Match, stopped_at: Position) -> float:
    comparisons = (Comparison(start, stopped_at, level) for level in YARDSTICKS)
    return statistics.fmean(math.pow(2, -max(0, each.loss) / HALVING_LOSS) for each in comparisons)


def of_round(turns: Sequence[float]) -> int | None:
    """The harmonic mean is mixed in so that many easy turns do not hide one bad one."""
    if not turns:
        return None
    return round(100 * (statistics.fmean(turns) + statistics.harmonic_mean(turns)) / 2)
