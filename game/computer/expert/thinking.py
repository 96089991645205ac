"""Expert at a table, with time to think. Hints and reviews use `player`, which is quick."""

from functools import partial
from random import Random
from typing import Final

from game.computer import going_out, turns
from game.computer.expert import ending, last_draw, player, playouts
from game.computer.expert.guesses import Past
from game.engine.actions import End
from game.engine.view import View

MOST_WORK_ON_AN_ENDING: Final = 7_000_000
FEWEST_CARDS_IN_A_BIG_ENDING: Final = 18  # in both hands together
# A duel is a round between two, late enough, in which the other player has held this many cards.
FEWEST_HELD_IN_A_DUEL: Final = 12
MOST_STOCK_IN_A_DUEL: Final = 24


def is_worthwhile(view: View) -> bool:
    """Whether `turn` might choose otherwise than `player.turn`."""
    if ending.other_hand(view):
        return sum(view.hand_sizes) >= FEWEST_CARDS_IN_A_BIG_ENDING
    could_be_a_duel = len(view.hand_sizes) == 2 and 0 < view.stock <= MOST_STOCK_IN_A_DUEL
    return playouts.knows(view.rules) and (playouts.applies(view) or could_be_a_duel)


def turn(view: View, past: Past, effort: float) -> turns.Turn:
    """For a view where it `is_worthwhile`. The longest it takes is in proportion to `effort`."""
    if going_out.first_step(view.rules, view.piles, view.hand):
        return player.turn(view)
    if ending.other_hand(view):
        return player.turn(view, int(effort * MOST_WORK_ON_AN_ENDING))
    luck = Random(f"{sorted(view.hand)}{view.piles}{view.stock}")
    if playouts.applies(view):
        actions = iter(playouts.best_plan(view, past, effort, luck).actions)
        return turns.follow(view, lambda _: next(actions, End()))
    other = 1 - (view.seat or 0)
    is_a_duel = any(seen.hand_sizes[other] >= FEWEST_HELD_IN_A_DUEL for seen in past)
    cards = last_draw.cards_to_lay(view, is_a_duel, effort, luck) if view.stock == 1 else None
    if cards is not None:
        return turns.follow(view, partial(player.lay, cards))
    return turns.follow(view, partial(player.by_judgment, is_a_duel=is_a_duel))
