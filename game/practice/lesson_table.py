"""A lesson in progress."""

from game.common.errors import RefusedError
from game.common.messages import Message, msg
from game.engine.actions import Action, End, Play
from game.practice.lessons import Lesson
from game.practice.practice_table import PracticeTable, standard_match
from game.protocol.frames import HintFrame
from game.table.commands import ActionCommand, ChangeCommand
from game.table.context import CommandContext
from game.table.decide import plays
from game.table.entries import Acted, Entry, Row, Settings
from game.table.reducer import advance


class LessonTable(PracticeTable):
    def __init__(self, lesson: Lesson, steps_done: int = 0) -> None:
        super().__init__(standard_match(lesson.position), Settings(undo="off", hints=False))
        self._lesson = lesson
        # The version counts the steps done, which is how the page knows what to say.
        for version, step in enumerate(lesson.steps[:steps_done], 1):
            action = next(filter(step.asks_for, self.frame().legal))
            self.state = advance(self.state, Row(version, Acted(0, action)))

    def hint(self, command_id: str) -> HintFrame:
        raise RefusedError("forbidden", msg("The lesson says what to do next."))

    def _decide(self, context: CommandContext, command: ChangeCommand) -> Entry:
        if not isinstance(command, ActionCommand):
            raise RefusedError("forbidden", msg("That is not part of a lesson."))
        entry = plays.decide(context, command)
        if not self._is_asked_for(command.action):
            raise RefusedError("illegal", self._why_not(command.action))
        return entry

    def _why_not(self, action: Action) -> Message:
        """A step's own answer is about a card, so it is given only when one was played."""
        to_do = self._lesson.steps[self.state.version :]
        if to_do and to_do[0].otherwise and isinstance(action, Play):
            return msg(to_do[0].otherwise)
        return msg("That is allowed too, but try this step first.")

    def _is_asked_for(self, action: Action) -> bool:
        to_do = self._lesson.steps[self.state.version :]
        return bool(to_do) and to_do[0].asks_for(action)

    def _may_end_turn(self) -> bool:
        return self._is_asked_for(End())
