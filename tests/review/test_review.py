from random import Random
from statistics import mean

import pytest

from game.arena.contest import play_match
from game.computer import levels
from game.engine import match as matches
from game.engine import notation
from game.engine.rules import Rules
from game.engine.view import view
from game.practice.puzzles import PUZZLES
from game.review import turns
from game.review.chances import chances
from scripts.fit_chances import PLAYERS
from tests.support.positions import action, at


def steps_of(names, deal, **rules):
    return [step.match for step in play_match(names, Rules(**rules), deal).steps]


def test_a_missed_way_out_is_shown_play_by_play_whoever_missed_it():
    steps = [at("hands: 6H 5C / 2D; N: 7S; E: 3C; S: JD; W: JH; stock: 9S")]
    for each in ("end", "2D E"):
        steps.append(matches.act(steps[-1], action(each))[0])
    found = turns.review(steps, people=[])
    (missed,) = found.moments
    assert (missed.step, missed.seat, missed.could_go_out, missed.hand) == (0, 0, True, ())
    assert list(map(str, missed.better)) == [
        "Play the red 6 on the black 7",
        "Play the black 5 on the red 6",
    ]
    assert [round(point.chances[0]) for point in found.points] == [1, 0, 0]


def test_a_greedy_player_has_slips_and_expert_has_few():
    slips = [0, 0]
    for number in range(20):
        found = turns.review(steps_of(["expert", "tips"], str(number)), people=[0, 1])
        assert sum(not moment.could_go_out for moment in found.moments) <= 3
        for moment in found.moments:
            slips[moment.seat] += 1
    assert slips[1] > 10 > slips[0]


@pytest.mark.parametrize("rules", [{"scoring": "chips", "rounds": 1}, {"jokers": True}])
def test_following_the_hints_is_not_a_slip(rules):
    reviews = [turns.review(steps_of(["expert"] * 2, f"r{n}", **rules), [0, 1]) for n in range(4)]
    assert [moment for review in reviews for moment in review.moments] == []


@pytest.mark.parametrize(
    "rules",
    [
        {"scoring": "corners"},
        {"jokers": True, "corners": "suit"},
        {"scoring": "elimination"},
        {"play_on": True, "draw": "start"},
    ],
)
def test_chances_add_up_under_house_rules(rules):
    points = turns.review(steps_of(["easy", "smart", "tips"], "deal", **rules), [0, 1, 2]).points
    assert [sum(point.chances) for point in points] == pytest.approx([1] * len(points))


@pytest.mark.slow
def test_chances_are_calibrated_on_rounds_they_were_not_fitted_to():
    said = []
    for number in range(250):
        names = Random(number).choices(PLAYERS, k=2 + number % 3)
        steps = steps_of(names, f"test {number}")
        for start in turns.turn_starts(steps):
            said += zip(chances(steps[start]), chances(steps[-1]), strict=True)
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1)):
        assert abs(mean(chance - won for chance, won in said if low <= chance < high)) < 0.08


def test_every_puzzle_can_be_solved_by_the_real_rules():
    assert len({puzzle.position for puzzle in PUZZLES.values()}) == len(PUZZLES) > 365
    for puzzle in PUZZLES.values():
        match = matches.Match(Rules(), notation.read(puzzle.position), 0, (0, 0))
        while match.winners is None:
            match, _ = matches.act(match, levels.choose("smart", view(match, 0), ""))
            assert match.position.turn == 0
        assert not match.position.hands[0]
