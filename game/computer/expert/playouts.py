"""Plays the round out after each of the network's best few turns, over the same guessed hands."""

import math
from random import Random
from typing import Final

from msgspec.structs import replace

from game.computer.expert import packed, search
from game.computer.expert.guesses import Guesser, Past
from game.computer.expert.quick_play import QuickPlayer
from game.engine.rules import Rules
from game.engine.view import View

MOST_WORK: Final = 1_700_000
MOST_TURNS: Final = 10
MOST_BEHIND_THE_NETWORKS_BEST: Final = 0.15
# Earlier in a round than this many draws each, playouts were no better than the network.
MOST_DRAWS_LEFT: Final = 3
GUESSES_AT_A_TIME: Final = 24
# How much the network's value counts, where the playouts' mean counts 1.
NETWORKS_WEIGHT: Final = 0.3
# A turn is dropped when it is this many times √guesses wins behind: about two standard errors.
TOO_FAR_BEHIND: Final = 0.9


def knows(rules: Rules) -> bool:
    """Whether guesses and playouts describe these rules. A new rule is unknown until listed."""
    usual = Rules()
    rest = replace(
        rules,
        hand_size=usual.hand_size,
        dealt_kings=usual.dealt_kings,
        first=usual.first,
        must_play=usual.must_play if rules.must_play == "cards" else rules.must_play,
        target=usual.target,
        rounds=usual.rounds,
    )
    return rest == usual


def applies(view: View) -> bool:
    """For rules that it `knows`. Two who may hold back play for an ending, which is solved."""
    players = len(view.hand_sizes)
    is_late = view.stock <= MOST_DRAWS_LEFT * players
    return view.rules.must_play == "cards" or (players > 2 and is_late)


def best_plan(view: View, past: Past, effort: float, luck: Random) -> search.Plan:
    plans = _plans_to_weigh(view)
    if len(plans) == 1:
        return plans[0]
    player, seat = QuickPlayer(), view.seat or 0
    guesser = Guesser(view, past, player, luck)
    tables = [packed.of_piles(plan.piles) for plan in plans]
    kept = [packed.of_cards(plan.hand) for plan in plans]
    passes = [0 if view.stock or view.acted or plan.actions else view.passes + 1 for plan in plans]

    wins, left, guesses = [0.0] * len(plans), list(range(len(plans))), 0
    while len(left) > 1 and player.work < effort * MOST_WORK:
        hands, stock = guesser.guess()
        for n in left:
            hands[seat] = kept[n]
            wins[n] += NETWORKS_WEIGHT * plans[n].value + player.share_of_the_win(
                seat, tables[n], hands.copy(), stock, passes[n], guesser.patiences
            )
        guesses += 1
        if guesses % GUESSES_AT_A_TIME == 0:
            least = max([wins[n] for n in left]) - TOO_FAR_BEHIND * math.sqrt(guesses)
            left = [n for n in left if wins[n] >= least]
    return plans[max(left, key=lambda n: wins[n])]


def _plans_to_weigh(view: View) -> list[search.Plan]:
    """The best for each hand that could be kept, since playouts tell no more apart than that."""
    plans, by_hand = search.best_plans(view), dict[packed.Packed, search.Plan]()
    for plan in plans:
        if plan.value >= plans[0].value - MOST_BEHIND_THE_NETWORKS_BEST:
            by_hand.setdefault(packed.of_cards(plan.hand), plan)
    return list(by_hand.values())[:MOST_TURNS]
