"""A lesson in progress, and its socket."""

from game.common.errors import RefusedError
from game.common.messages import msg
from game.engine.actions import Action, End
from game.live.consumer import TableConsumer
from game.live.viewers import Viewer
from game.practice.lessons import LESSONS, Lesson
from game.practice.practice_table import PracticeTable
from game.table.commands import ActionCommand, ActivityCommand, ChangeCommand, HintCommand
from game.table.decide import decide
from game.table.entries import Acted, Row, Settings
from game.table.reducer import advance
from game.table.table_identity import TableIdentity


class LessonTable(PracticeTable):
    identity = TableIdentity(0, "lesson", secret="")

    def __init__(self, lesson: Lesson, steps_done: int) -> None:
        super().__init__(lesson.position, Settings(undo="off", hints=False))
        self._lesson = lesson
        # The version counts the steps done, which is how the page knows what to say.
        for version, step in enumerate(lesson.steps[:steps_done], 1):
            action = next(filter(step.asks_for, self._frame().legal))
            self._state = advance(self._state, Row(version, Acted(0, action)))

    async def play(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, ActionCommand):
            raise RefusedError("forbidden", msg("That is not part of a lesson."))
        entry = decide(self._context(), command)
        if entry is None or not self._is_asked_for(command.action):
            raise RefusedError("illegal", msg("That is allowed too, but try this step first."))
        await self._apply(viewer, entry, command.id)

    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None:
        raise RefusedError("forbidden", msg("That is not part of a lesson."))

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        raise RefusedError("forbidden", msg("The lesson says what to do next."))

    def _is_asked_for(self, action: Action) -> bool:
        to_do = self._lesson.steps[self._state.version :]
        return bool(to_do) and to_do[0].asks_for(action)

    def _may_end_turn(self) -> bool:
        return self._is_asked_for(End())


class LessonConsumer(TableConsumer):
    async def find(self, name: str) -> LessonTable | None:
        number, steps_done = map(int, name.split("/"))
        lesson = LESSONS.get(number)
        return LessonTable(lesson, steps_done) if lesson else None
