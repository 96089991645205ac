"""The one function that decides places and points."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.engine.actions import Play
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS
from game.engine.scoring.base import RoundResult
from game.table.entries import Acted
from game.table.outcomes import verdict
from tests.support.tables import PaperTable


def outcomes_with(*cards_left):
    """Of a one-round game that ended with these penalties."""
    paper = PaperTable(*["human"] * len(cards_left))
    paper.send(0, "start")
    (step,) = paper.state.steps
    winners = tuple(seat for seat, left in enumerate(cards_left) if left == min(cards_left))
    match = replace(step.match, results=(RoundResult(winners, True, cards_left),), winners=winners)
    return verdict(replace(paper.state, steps=(replace(step, match=match),))).outcomes


@given(st.lists(st.integers(0, 4), min_size=2, max_size=6))
def test_a_table_of_any_size_averages_the_same_and_a_better_place_scores_more(cards_left):
    points = [each.points for each in outcomes_with(*cards_left)]
    assert sum(points) == 60 * len(points)
    for (one, its), (other, theirs) in combinations(zip(cards_left, points, strict=True), 2):
        assert (one < other, one == other) == (its > theirs, its == theirs)


def test_the_points_for_each_place():
    assert [each.points for each in outcomes_with(0, 1, 2, 3)] == [120, 80, 40, 0]
    assert [(e.place, e.points) for e in outcomes_with(0, 2, 2)] == [(1, 120), (2, 30), (2, 30)]


@pytest.mark.parametrize(
    ("scoring", "better", "worse"),
    [
        ("penalty", [5], [9]),
        ("chips", [9], [5]),
        ("corners", [2], [1]),
        ("elimination", [9, 31], [26, 0]),
        ("elimination", [9, 0], [1, 24]),
    ],
)
def test_places_follow_the_scoring_system(scoring, better, worse):
    rules = Rules(scoring=scoring, target=25)
    results = tuple(RoundResult((), False, points) for points in zip(better, worse, strict=True))
    assert SYSTEMS[scoring].merit(rules, results, 0) > SYSTEMS[scoring].merit(rules, results, 1)


def test_someone_who_never_had_a_turn_is_placed_but_it_does_not_count():
    run = "KS QH JS TH 9S 8H 7S"
    paper = PaperTable("human", "human").deal(run, "")
    paper.state = replace(paper.state, rated=True)
    for card in run.split():
        paper.append(Acted(0, Play(card, "NE")))
    found = [(each.place, each.counts, each.rated) for each in verdict(paper.state).outcomes]
    assert found == [(1, True, True), (2, False, False)]
