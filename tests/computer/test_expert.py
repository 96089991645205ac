"""Small seeded samples. docs/contributors/computers.md has the real figures."""

from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from game.arena.contest import play_from_every_seat, play_match
from game.arena.entrants import BUILT_IN
from game.computer import levels
from game.computer.expert import search
from game.computer.expert.judge import Judge
from game.engine import match as matches
from game.engine import piles
from game.engine.cards import DECK
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS
from game.engine.view import view
from tests.support.positions import at
from tests.support.random_play import VALUES


def share(names, deals, **rules):
    outcomes = (play_from_every_seat(names, Rules(**rules), f"test {n}") for n in range(deals))
    return mean(outcome.shares[0] for outcome in outcomes)


@pytest.mark.parametrize(
    ("names", "deals", "least", "most"),
    [
        (["judgment", "tips"], 25, 0.85, 1),
        (["judgment", "keeper"], 10, 0.7, 1),
        (["judgment", "smart", "smart", "smart"], 15, 0.4, 1),
        (["clever", "smart"], 80, 0.55, 0.8),
        (["sharp", "smart"], 40, 0.68, 0.9),
        (["keeper", "tips"], 80, 0.9, 0.97),
        (["easy", "smart"], 150, 0.25, 0.4),
    ],
)
@pytest.mark.slow
def test_how_often_each_wins(names, deals, least, most):
    assert least < share(names, deals) <= most


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{"jokers": True}, {"corners": "suit"}])
def test_it_knows_the_house_rules_that_change_the_cards(rules):
    assert share(["judgment", "smart"], 8, **rules) > 0.7


@pytest.mark.parametrize("level", levels.MOST_HELD_BACK)
def test_a_middle_level_holds_back_no_more_cards_than_a_person_might(level):
    held_back = []
    for number in range(15):
        for before, after in pairwise(play_match([level, "keeper"], Rules(), str(number)).steps):
            position = before.match.position
            could_play = piles.plays(Rules(), position.piles, position.hand)
            if after.seat == 0 and after.match.position.turn == 1 and could_play:
                held_back.append(len(position.hand))
    assert max(held_back) == levels.MOST_HELD_BACK[level]


def test_it_values_a_position_by_where_the_match_stands():
    position = "hands: 9H 7S 4D 2C JH / 3S 5D TC 6C AH; N: 8S; E: 2D; S: 6H; W: 9C; stock: 9D 2H"

    def chance(*totals):
        seen = view(at(position, totals, scoring="penalty"), 0)
        return Judge(seen).value(seen.piles, seen.hand)

    assert chance(0, 22) - 0.15 > chance(10, 10) > chance(22, 0) + 0.15


def test_it_keeps_a_cheaper_hand_when_the_cards_left_will_count():
    games = (play_match(["keeper"] * 2, Rules(), str(number)) for number in range(6))
    turns = [step.match for game in games for step in game.steps[:-1]]

    def cost_kept(scoring):
        scored = (matches.Match(Rules(scoring=scoring), m.position, 0, m.totals) for m in turns)
        plans = (search.best_plan(view(m, m.position.turn)) for m in scored)
        return sum(SYSTEMS["card_values"].card_cost(card) for plan in plans for card in plan.hand)

    assert cost_kept("card_values") < 0.97 * cost_kept("single")


def test_the_search_of_a_huge_hand_is_capped(monkeypatch):
    valued, value_of = [], Judge.value
    monkeypatch.setattr(Judge, "value", lambda *given: valued.append(1) or value_of(*given))
    hand = [card for card in DECK if card[0] in "2468TQK"] + ["9H", "7S"]
    seen = view(at(f"hands: {' '.join(hand)} / 3S 3H; stock: AS AH"), 0)
    assert (len(hand), levels.choose("expert", seen, "") in seen.legal) == (30, True)
    assert 0 < len(valued) < 1.5 * search.MOST_POSITIONS


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_player_in_the_arena_finishes_under_any_rules(name):
    for number in range(6):
        luck = Random(number)
        options = {option: luck.choice(values) for option, values in VALUES.items()}
        rules = Rules(**options | {"scoring": "corners" if number % 2 else "single"})
        assert play_match([name, "tips"], rules, str(number)).winners
