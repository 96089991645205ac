"""A lesson in progress. It belongs to one socket, and nothing of it is stored."""

from typing import Final

from msgspec.structs import replace

from game.engine import notation
from game.engine.actions import Action, End
from game.engine.match import Match
from game.engine.rules import Rules
from game.lessons.catalog import LESSONS, Lesson
from game.live import commands
from game.live.audience import Viewer
from game.live.commands import ActionCommand, AsideCommand, ChangeCommand, HintCommand
from game.live.consumer import TableConsumer
from game.live.entries import Acted, Entry, Row, Settings
from game.live.extras import Extras, Identity
from game.live.folding import advance
from game.live.frames import StateFrame, state_frame
from game.live.judging import judge
from game.live.scene import Scene
from game.live.state import SeatState, Step, TableState
from game.refusals import RefusedError

LEARNER: Final = 0
EXTRAS: Final = Extras(owners=(LEARNER, None), names=("You", "Easy"))


class Practice:
    identity = Identity(0, "lesson", secret="")

    def __init__(self, lesson: Lesson, steps_done: int) -> None:
        match = Match(Rules(), notation.read(lesson.position), starter=0, totals=(0, 0))
        self._lesson = lesson
        # The version counts the steps done, which is how the page knows what to say.
        self._state = TableState(
            settings=Settings(undo="off", hints=False),
            seats=(SeatState("human", taken=True), SeatState("easy")),
            steps=(Step(0, None, match, ()),),
        )
        for version, step in enumerate(lesson.steps[:steps_done], 1):
            action = next(filter(step.asks_for, self._frame().legal))
            self._state = advance(self._state, Row(version, Acted(0, action)))

    async def join(self, viewer: Viewer) -> None:
        await viewer.deliver(self._frame())

    def leave(self, viewer: Viewer) -> None:
        """There is nobody else to tell."""

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, ActionCommand):
            raise RefusedError("forbidden", "That is not part of a lesson.")
        entry = judge(Scene(self._state, EXTRAS, LEARNER), command)
        if entry is None or not self._is_asked_for(command.action):
            raise RefusedError("illegal", "That is allowed too, but try this step first.")
        row = Row(self._state.version + 1, entry, commands.key(LEARNER, command.id))
        self._state = advance(self._state, row)
        await viewer.deliver(self._frame(entry, command.id))

    async def aside(self, viewer: Viewer, command: AsideCommand) -> None:
        raise RefusedError("forbidden", "That is not part of a lesson.")

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        raise RefusedError("forbidden", "The lesson says what to do next.")

    def _is_asked_for(self, action: Action) -> bool:
        to_do = self._lesson.steps[self._state.version :]
        return bool(to_do) and to_do[0].asks_for(action)

    def _frame(self, cause: Entry | None = None, reply_to: str | None = None) -> StateFrame:
        frame = state_frame(
            self.identity,
            self._state,
            EXTRAS,
            LEARNER,
            cause=cause,
            reply_to=reply_to,
            with_history=cause is None,
        )
        # Ending the turn early would leave nothing to learn from.
        legal = (a for a in frame.legal if a != End() or self._is_asked_for(a))
        return replace(frame, legal=tuple(legal))


class LessonConsumer(TableConsumer):
    async def find(self, name: str) -> Practice | None:
        number, steps_done = map(int, name.split("/"))
        lesson = LESSONS.get(number)
        return Practice(lesson, steps_done) if lesson else None
