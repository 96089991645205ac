"""Smart follows the usual advice, and takes any way to go out that it finds."""

from game.computer import advice, going_out
from game.engine.actions import Action
from game.engine.view import View


def choose(view: View) -> Action:
    way_out = view.last_card_wins and going_out.first_step(view.rules, view.piles, view.hand)
    return way_out or advice.ranked(view)[0]
