import pytest

from game.engine.actions import Move
from game.practice.lesson_table import LessonTable
from game.practice.lessons import LESSONS


@pytest.mark.parametrize("number", LESSONS)
def test_a_step_that_asks_whether_a_pile_can_move_has_only_one_that_can(number):
    lesson = LESSONS[number]
    for done, step in enumerate(lesson.steps):
        legal = LessonTable(lesson, done)._frame().legal
        movable = {action.source for action in legal if isinstance(action, Move)}
        assert any(map(step.asks_for, legal))
        assert "pile move?" not in step.say or movable == {step.do}
