"""A hint is what Smart would do in the player's place, put into words."""

from game.computer import smart
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import color_name
from game.engine.piles import CORNERS
from game.engine.view import View


def hint(view: View) -> tuple[Action, str]:
    action = smart.choose(view)
    if isinstance(action, End):
        return action, "You have nothing to play. End your turn."
    if pile := view.piles[action.to]:
        place = f"on the {color_name(pile[-1])}"
    else:
        place = "in a corner" if action.to in CORNERS else "on the empty side"
    match action:
        case Play():
            return action, f"Play the {color_name(action.card)} {place}."
        case Move():
            bottom = color_name(view.piles[action.source][0])
            return action, f"Put the {bottom}'s pile {place} to free a side."
