"""The ways to score, by the name that the `scoring` option gives them."""

from typing import Final

from game.engine.rules import Rules
from game.engine.scoring.base import Scoring
from game.engine.scoring.chips import Chips
from game.engine.scoring.corners import Corners
from game.engine.scoring.points import CardValues, Elimination, Penalty
from game.engine.scoring.pot import Pot

SYSTEMS: Final[dict[str, Scoring]] = {
    "single": Scoring(),
    "penalty": Penalty(),
    "card_values": CardValues(),
    "elimination": Elimination(),
    "chips": Chips(),
    "pot": Pot(),
    "corners": Corners(),
}


def scoring_of(rules: Rules) -> Scoring:
    """The table's system, with the table's own card values if it has any and they apply."""
    system = SYSTEMS[rules.scoring]
    return type(system)(rules.values) if rules.values and system.takes_values else system
