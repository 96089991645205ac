"""Smart follows the usual advice, and never misses a way to go out."""

from game.computer import advice
from game.computer.going_out import after, can_go_out
from game.engine.actions import Action, End
from game.engine.view import View


def choose(view: View) -> Action:
    actions = advice.ranked(view)
    if can_go_out(view.piles, view.hand):
        for action in actions:
            if not isinstance(action, End) and can_go_out(*after(view.piles, view.hand, action)):
                return action
    return actions[0]
