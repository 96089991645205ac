"""Smart follows the usual advice, and takes any way to go out that it finds."""

from game.computer import advice, going_out
from game.engine.actions import Action
from game.engine.scoring import SYSTEMS
from game.engine.view import View


def choose(view: View) -> Action:
    if SYSTEMS[view.rules.scoring].has_going_out:
        return going_out.first_step(view.rules, view.piles, view.hand) or advice.ranked(view)[0]
    return advice.ranked(view)[0]
