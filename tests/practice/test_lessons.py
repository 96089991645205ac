import msgspec
import pytest

from game.common.errors import RefusedError
from game.engine.actions import End, Move
from game.practice.lesson_table import LessonTable
from game.practice.lessons import LESSONS
from game.table.commands import ActionCommand


@pytest.mark.parametrize("number", LESSONS)
def test_a_step_that_asks_whether_a_pile_can_move_has_only_one_that_can(number):
    lesson = LESSONS[number]
    for done, step in enumerate(lesson.steps):
        legal = LessonTable(lesson, done).frame().legal
        movable = {action.source for action in legal if isinstance(action, Move)}
        assert any(map(step.asks_for, legal))
        assert "pile move?" not in step.say or movable == {step.do}


@pytest.mark.parametrize("number", [n for n, each in LESSONS.items() if each.course == "strategy"])
def test_a_strategy_lesson_offers_a_real_choice_and_says_why_the_other_play_is_worse(number):
    lesson, explained = LESSONS[number], 0
    for done, step in enumerate(lesson.steps):
        table = LessonTable(lesson, done)
        for other in (each for each in table.frame().legal if not step.asks_for(each)):
            command = msgspec.to_builtins(other) | {"id": "1", "version": done}
            with pytest.raises(RefusedError) as refused:
                table.play(msgspec.convert(command, ActionCommand))
            assert str(refused.value.message) == step.otherwise
            explained += 1
    assert explained >= 2


@pytest.mark.parametrize("number", LESSONS)
def test_ending_the_turn_too_soon_is_not_answered_as_if_a_card_had_been_played(number):
    lesson = LESSONS[number]
    for done, step in enumerate(lesson.steps):
        if not step.asks_for(End()):
            command = msgspec.convert({"type": "end", "id": "1", "version": done}, ActionCommand)
            with pytest.raises(RefusedError) as refused:
                LessonTable(lesson, done).play(command)
            assert str(refused.value.message) == "That is allowed too, but try this step first."
