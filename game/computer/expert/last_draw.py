"""Chooses the turn that draws the last card, between two players.

The other hand is every unseen card but one. So for each card that the stock could be, the ending
that follows can be solved. That often favors laying many cards at once, before the other player.
"""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Final

from game.computer.expert import ending, packed, search
from game.computer.expert.judge import Judge
from game.computer.expert.packed import Packed, can_lay, minus, plus
from game.engine.cards import Cards
from game.engine.view import View

MOST_WORK: Final = 7_500_000
MOST_ENDINGS_GIVEN_UP: Final = 25  # so one ending may take this part of the work
NETWORKS_TURNS: Final = 3
SOLVERS_TURNS: Final = 7
SOLVERS_TURNS_RANKED: Final = 200
# The worth of an ending that is lost only if the other player is perfect, and of one not solved.
LOST: Final = 0.2
UNSOLVED: Final = 0.6
# A turn is dropped once it is this many wins behind the best.
TOO_FAR_BEHIND: Final = 2.0


def cards_to_lay(view: View, is_a_duel: bool, effort: float, luck: Random) -> Cards | None:
    """None if nothing looks better than the network's choice."""
    table, hand = packed.of_piles(view.piles), packed.of_cards(view.hand)
    unseen = minus(packed.DECK, plus(table, hand))
    solver, work = ending.Solver(view), int(effort * MOST_WORK)
    share = work // MOST_ENDINGS_GIVEN_UP
    solver.work_left = 4 * share
    turns = _turns_to_weigh(view, is_a_duel, solver, hand, unseen)
    work -= 4 * share - solver.work_left

    draws = list(Counter(packed.each_card(unseen)).items())
    luck.shuffle(draws)
    wins = dict.fromkeys(turns, 0.0)
    for card, copies in draws:
        if len(wins) == 1 or work < share:
            break
        outcomes = {}
        for kept in wins:
            solver.work_left = allowed = max(0, min(share, work))
            after = plus(table, minus(hand, kept))
            outcomes[kept] = _worth(solver, after, plus(kept, card), minus(unseen, card))
            work -= allowed - solver.work_left
        if work < 0:
            break  # The later turns were not given the same chance.
        wins = {kept: won + copies * outcomes[kept] for kept, won in wins.items()}
        least = max(wins.values()) - TOO_FAR_BEHIND
        wins = {kept: won for kept, won in wins.items() if won >= least}
    best = max(wins, key=wins.__getitem__)
    return None if best == turns[0] else packed.picked_from(view.hand, minus(hand, best))


def _turns_to_weigh(
    view: View, is_a_duel: bool, solver: ending.Solver, hand: Packed, unseen: Packed
) -> list[Packed]:
    """The cards that each keeps. The first is the network's choice."""
    liked = dict.fromkeys(packed.of_cards(plan.hand) for plan in search.best_plans(view, is_a_duel))
    safe: list[Packed] = []
    with suppress(ending.TooBigError):
        for kept in solver.turns(hand, unseen, solver.cost(unseen)):
            if len(safe) == SOLVERS_TURNS_RANKED:
                break
            if kept.bit_count() <= 10 and solver.is_safe(hand, unseen, kept):
                safe.append(kept)
    judge = Judge(view, is_a_duel=is_a_duel)

    def value(kept: Packed) -> float:
        table = minus(packed.DECK, plus(kept, unseen))
        outline = packed.counts(table), packed.counts(kept), packed.side_bottoms(table)
        return judge.value(view.piles, packed.picked_from(view.hand, kept), outline)

    safe.sort(key=value, reverse=True)
    return list(dict.fromkeys([*list(liked)[:NETWORKS_TURNS], *safe[:SOLVERS_TURNS]]))


def _worth(solver: ending.Solver, table: Packed, hand: Packed, theirs: Packed) -> float:
    """To the viewer, when the other player has the ending's first turn."""
    if can_lay(table, theirs):
        return 0
    try:
        return LOST if solver.winning_turn(theirs, hand, False) else 1
    except ending.TooBigError:
        return UNSOLVED
