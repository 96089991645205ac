"""A hint is what Smart would do in the player's place, put into words."""

from game.computer import advice, smart
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import color_name, full_name
from game.engine.piles import CORNERS
from game.engine.view import View


def hint(view: View) -> tuple[Action, str]:
    action = smart.choose(view)
    if isinstance(action, End):
        why = "You have nothing to play." if len(view.legal) == 1 else "Save the rest for later."
        return action, f"{why} End your turn."
    collects = view.scoring.rewards_corners and advice.collects_a_corner(view.piles, action)
    aim = " to collect the corner" if collects else " to free a side" * isinstance(action, Move)
    return action, f"{_deed(view, action)}{aim}."


def _deed(view: View, action: Play | Move) -> str:
    name = full_name if view.rules.corners == "suit" else color_name
    if pile := view.piles[action.to]:
        place = f"on the {name(pile[-1])}"
    else:
        place = "in a corner" if action.to in CORNERS else "on the empty side"
    if isinstance(action, Move):
        return f"Put the pile that starts with the {name(view.piles[action.source][0])} {place}"
    return f"Play the {'joker as the ' if action.stands_for else ''}{name(action.laid)} {place}"
