"""Easy plays like a beginner: it overlooks things, and gives no thought to an empty side."""

from random import Random
from typing import Final

from game.computer import advice
from game.engine import piles
from game.engine.actions import Action, Move, Play
from game.engine.cards import is_joker, is_king
from game.engine.view import View

OVERLOOKS_A_PILE_MOVE: Final = 0.4
OVERLOOKS_A_BUILD: Final = 0.1


def choose(view: View, luck: Random) -> Action:
    actions = advice.ranked(view)
    noticed = [action for action in actions if luck.random() >= _oversight(view, action)]
    action = (noticed or actions)[0]
    if _fills_a_side(view, action):
        return luck.choice([other for other in actions if _fills_a_side(view, other)])
    return action


def _fills_a_side(view: View, action: Action) -> bool:
    if not isinstance(action, Play) or is_joker(action.card):
        return False
    return piles.is_empty_side(view.piles, action.to)


def _oversight(view: View, action: Action) -> float:
    """The chance of not seeing an action. Nobody overlooks a king, a gap or their last card."""
    if isinstance(action, Move):
        return OVERLOOKS_A_PILE_MOVE
    if isinstance(action, Play) and not is_king(action.card) and not _fills_a_side(view, action):
        return OVERLOOKS_A_BUILD if len(view.hand) > 1 else 0
    return 0
