from statistics import fmean
from types import SimpleNamespace
from typing import get_args

import pytest

from benchmarks import planted_habits
from game.features.coach.habit_words import WORDS
from game.review import habits, luck, packing, turns
from tests.review.test_review import played, steps_of


@pytest.mark.parametrize("habit", [None, *get_args(habits.Habit)])
def test_the_coach_names_a_bots_one_habit_and_no_other(habit):
    assert planted_habits.named_for(habit, "test", rounds=8) == ([habit] if habit else [])


def test_every_habit_has_words():
    assert set(WORDS) == set(get_args(habits.Habit))


def test_a_habit_is_frequent_and_costly_and_at_most_three_are_named():
    losses = {"twice": [0.3] * 2, "cheap": [0.02] * 5}
    losses |= {name: [loss] * 3 for name, loss in {"d": 0.2, "a": 0.4, "c": 0.25, "b": 0.3}.items()}
    slips = [SimpleNamespace(habit=name, loss=loss) for name in losses for loss in losses[name]]
    assert [each.habit for each in habits.costliest(slips)] == ["a", "b", "c"]
    assert [each.habit for each in habits.costliest(slips[:10])] == ["d"]


def test_going_out_is_perfect_and_missing_it_is_not_and_a_computer_has_no_accuracy():
    position = "hands: 6H 5C / 2D; N: 7S; E: 3C; S: JD; W: JH; stock: 9S"
    assert turns.review(played(position, "6H N", "5C N"), {0: "smart"}).accuracy == [100, None]
    assert turns.review(played(position, "end", "2D E"), {0: "smart"}).accuracy[0] < 50


def test_the_luck_of_a_draw_averages_to_nothing_and_favors_the_card_that_goes_out():
    def worth(stock):
        position = f"hands: 5C / 2D 2H; N: 7S; E: 9C; S: JD; W: JH; stock: {stock}"
        steps = played(position, "end")
        return luck.of_the_cards(steps)[0] - luck.of_the_cards(steps[:1])[0]

    draws = [worth(stock) for stock in ("6H AD 3H", "AD 3H 6H", "3H 6H AD")]
    assert fmean(draws) == pytest.approx(0)
    assert draws[0] == max(draws)


def test_luck_and_play_make_up_the_result_every_slip_has_a_note_and_packing_loses_nothing():
    steps = steps_of(["easy", "smart"], "packed")
    review = turns.review(steps, {0: "wily"})
    result = 0.5 + review.luck[0] + review.play[0]
    assert result == pytest.approx(review.points[-1].chances[0], abs=0.001)
    noted = [moment.step for moment in (*review.moments, *review.other_moments)]
    assert len(set(noted)) == len(noted) > len(review.moments) > 0
    assert {slip.step for slip in review.slips} <= set(noted)
    assert packing.unpack(packing.pack(review)) == review
