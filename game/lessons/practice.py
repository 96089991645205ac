"""A lesson in progress."""

from game.engine.actions import Action, End
from game.lessons.catalog import LESSONS, Lesson
from game.lessons.solo import SoloTable
from game.live.audience import Viewer
from game.live.commands import ActionCommand, AsideCommand, ChangeCommand, HintCommand
from game.live.consumer import TableConsumer
from game.live.entries import Acted, Row, Settings
from game.live.extras import Identity
from game.live.folding import advance
from game.live.judging import judge
from game.refusals import RefusedError


class Practice(SoloTable):
    identity = Identity(0, "lesson", secret="")

    def __init__(self, lesson: Lesson, steps_done: int) -> None:
        super().__init__(lesson.position, Settings(undo="off", hints=False))
        self._lesson = lesson
        # The version counts the steps done, which is how the page knows what to say.
        for version, step in enumerate(lesson.steps[:steps_done], 1):
            action = next(filter(step.asks_for, self._frame().legal))
            self._state = advance(self._state, Row(version, Acted(0, action)))

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, ActionCommand):
            raise RefusedError("forbidden", "That is not part of a lesson.")
        entry = judge(self._scene(), command)
        if entry is None or not self._is_asked_for(command.action):
            raise RefusedError("illegal", "That is allowed too, but try this step first.")
        await self._apply(viewer, entry, command.id)

    async def aside(self, viewer: Viewer, command: AsideCommand) -> None:
        raise RefusedError("forbidden", "That is not part of a lesson.")

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        raise RefusedError("forbidden", "The lesson says what to do next.")

    def _is_asked_for(self, action: Action) -> bool:
        to_do = self._lesson.steps[self._state.version :]
        return bool(to_do) and to_do[0].asks_for(action)

    def _may_end_turn(self) -> bool:
        return self._is_asked_for(End())


class LessonConsumer(TableConsumer):
    async def find(self, name: str) -> Practice | None:
        number, steps_done = map(int, name.split("/"))
        lesson = LESSONS.get(number)
        return Practice(lesson, steps_done) if lesson else None
