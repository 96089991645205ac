"""Finds the best place to end a turn. A big hand has millions, so only a beam is followed."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from game.computer import advice
from game.computer.expert.judge import Judge
from game.engine import duties, piles
from game.engine.actions import End, Move, Play
from game.engine.cards import Cards, is_joker
from game.engine.piles import SIDES, Piles
from game.engine.view import View

WIDTH: Final = 6
STEPS_WITHOUT_GAIN: Final = 4  # steps with no gain, after which the search ends
MOST_POSITIONS: Final = 600


class Plan(NamedTuple):
    value: float
    actions: tuple[Play | Move, ...]
    piles: Piles
    hand: Cards


def best_plan(view: View, is_a_duel: bool = False) -> Plan:
    return _search(view, is_a_duel)[0]


def best_plans(view: View, is_a_duel: bool = False) -> list[Plan]:
    """Every place that the search saw where the turn could end, the best first."""
    plans = [
        p for p in _search(view, is_a_duel)[1] if not duties.must_play(view.rules, p.piles, p.hand)
    ]
    return sorted((p for p in plans if p.actions or End() in view.legal), key=lambda p: -p.value)


def _search(view: View, is_a_duel: bool) -> tuple[Plan, list[Plan]]:
    judge = Judge(view, is_a_duel=is_a_duel)
    beam = [Plan(judge.value(view.piles, view.hand), (), view.piles, view.hand)]
    seen = beam.copy()
    best = beam[0] if End() in view.legal else None
    fruitless = searched = 0
    while beam and (best is None or (fruitless < STEPS_WITHOUT_GAIN and searched < MOST_POSITIONS)):
        plans = sorted(_one_step_on(view, beam, judge), key=lambda plan: -plan.value)
        searched, fruitless, beam = searched + len(plans), fruitless + 1, plans[:WIDTH]
        seen += plans
        stop = next((p for p in plans if not duties.must_play(view.rules, p.piles, p.hand)), None)
        if stop and (best is None or stop.value > best.value):
            best, fruitless = stop, 0
    assert best  # Whatever keeps a turn from ending is a play that can be made.
    return best, seen


def _one_step_on(view: View, beam: list[Plan], judge: Judge) -> Iterator[Plan]:
    seen = set()
    for plan in beam:
        if any(map(is_joker, plan.hand)):
            actions = advice.best_first(view.rules, plan.piles, plan.hand)
        else:
            # Reversed, so that of two equal places a corner is taken.
            actions = piles.openings(view.rules, plan.piles, plan.hand)[::-1]
        sides = [side for side in SIDES if not plan.piles[side]]  # one is as good as another
        for action in actions:
            if action.to in sides[:-1]:
                continue
            table, hand = piles.after(plan.piles, plan.hand, action)
            if (key := judge.outline(table, hand)) not in seen:
                seen.add(key)
                yield Plan(judge.value(table, hand, key), (*plan.actions, action), table, hand)
