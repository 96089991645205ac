"""Plays in words."""

from collections.abc import Callable

from game.engine.actions import Move, Play
from game.engine.cards import Card, color_name, full_name
from game.engine.piles import CORNERS, Piles
from game.engine.rules import Rules


def namer(rules: Rules) -> Callable[[Card], str]:
    """A card is called by its color, unless its suit matters."""
    return full_name if rules.corners == "suit" else color_name


def deed(rules: Rules, table: Piles, action: Play | Move) -> str:
    name, is_move = namer(rules), isinstance(action, Move)
    if pile := table[action.to]:
        place = f"{'onto' if is_move else 'on'} the {name(pile[-1])}"
    elif action.to in CORNERS:
        place = "into a corner" if is_move else "in a corner"
    else:
        place = "on the empty side"
    if isinstance(action, Move):
        moved = table[action.source]
        return f"Move the {name(moved[0])}{' and its pile' * (len(moved) > 1)} {place}"
    return f"Play the {'joker as the ' if action.stands_for else ''}{name(action.laid)} {place}"
