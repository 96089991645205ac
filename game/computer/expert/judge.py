"""Values the places where one turn could end."""

from functools import lru_cache
from itertools import chain
from operator import sub
from typing import Final, TypeAlias

from game.computer import chains
from game.computer.expert import features, network
from game.engine.cards import Cards
from game.engine.piles import SIDES, Piles
from game.engine.view import View

AIMS: Final = {
    "penalty": features.FOR_POINTS,
    "elimination": features.FOR_POINTS,
    "card_values": features.FOR_CARD_VALUES,
    "chips": features.FOR_CHIPS,
}

Counts: TypeAlias = tuple[int, ...]
Outline: TypeAlias = tuple[Counts, Counts]


def outline(table: Piles, hand: Cards) -> Outline:
    """The hand and the sides' bottom cards. Within a turn, the rest follows from them."""
    return tuple(chains.counts(hand)), tuple(
        chains.counts([table[s][0] for s in SIDES if table[s]])
    )


class Judge:
    def __init__(self, view: View, aim: int | None = None) -> None:
        """By default it plays for what the table scores."""
        aim = AIMS.get(view.rules.scoring, features.FOR_THE_WIN) if aim is None else aim
        rules, seat, sizes = view.rules, view.seat or 0, view.hand_sizes
        others = [size for size in (*sizes[seat + 1 :], *sizes[:seat]) if size] or [0]
        could_pass = not view.stock and not view.acted and rules.block == "passes"
        self._view = view
        self._known = chains.counts(chain(view.hand, *view.piles.values()))
        self._facts = facts = [0] * features.FACTS
        facts[features.STOCK] = view.stock
        facts[features.PLAYERS] = len(others) + 1
        facts[features.NEXT_HAND] = others[0]
        facts[features.LEAST_HAND] = min(others)
        facts[features.PASSES_LEFT] = len(others) + 1 - view.passes if could_pass else 0
        facts[features.MUST_PLAY] = ("none", "kings", "cards").index(rules.must_play)
        facts[features.PLAY_ON] = rules.play_on
        facts[features.DRAW] = 2 * (rules.draw_count - 1) + (rules.draw == "start")
        facts[features.AIM] = aim

    def value(self, table: Piles, hand: Cards, outlined: Outline | None = None) -> float:
        """Of ending the turn with these piles and this hand."""
        facts = self._facts.copy()
        facts[features.PLAYED] = self._view.played or len(hand) < len(self._view.hand)
        facts[features.PASSES_LEFT] *= table == self._view.piles
        held, bottoms = outlined or outline(table, hand)
        return _value(tuple(map(sub, self._known, held)), held, bottoms, tuple(facts))


# Each action of a turn is chosen afresh, over much the same positions as the one before.
@lru_cache(maxsize=4096)
def _value(table: Counts, hand: Counts, bottoms: Counts, facts: Counts) -> float:
    return network.value(features.active_inputs(table, hand, bottoms, facts))
