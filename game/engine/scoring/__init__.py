"""The ways to score, by the name that the `scoring` option gives them."""

from typing import Final

from game.engine.scoring.base import Scoring
from game.engine.scoring.chips import Chips
from game.engine.scoring.corners import Corners
from game.engine.scoring.points import CardValues, Elimination, Penalty

SYSTEMS: Final[dict[str, Scoring]] = {
    "single": Scoring(),
    "penalty": Penalty(),
    "card_values": CardValues(),
    "elimination": Elimination(),
    "chips": Chips(),
    "corners": Corners(),
}
