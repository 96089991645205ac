"""The sockets of lessons, puzzles and turns tried again. Each has a table to itself."""

from datetime import date, timedelta, tzinfo
from typing import Final

import msgspec
from django.core import signing
from django.http import parse_cookie
from django.utils import timezone

from game.common import limits, workers
from game.common.asgi import header
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.time_zones import zone_from
from game.features.coach import slip_puzzles
from game.features.daily import puzzle_streaks
from game.live.consumer import TableConsumer
from game.live.hub import running_hub
from game.live.viewers import Viewer
from game.practice import puzzles
from game.practice.lesson_table import LessonTable
from game.practice.lessons import LESSONS
from game.practice.practice_table import PracticeTable
from game.practice.puzzle_table import PuzzleTable
from game.practice.turn_table import PastTurn, TurnTable
from game.table.commands import ActivityCommand, ChangeCommand, HintCommand

# Someone who began the daily puzzle just before midnight has this long to finish it.
GRACE: Final = timedelta(hours=1)
_TURN_SALT: Final = "past turn"


class Exercise:
    """A practice table, as a socket plays it."""

    def __init__(self, table: PracticeTable) -> None:
        self.table, self.identity = table, table.identity

    async def join(self, viewer: Viewer) -> None:
        await viewer.deliver(self.table.frame())

    def leave(self, viewer: Viewer) -> None:
        """There is nobody else to tell."""

    async def play(self, viewer: Viewer, command: ChangeCommand) -> None:
        before, frame = self.table.state, self.table.play(command)
        try:
            await self._on_played(viewer)
        except Exception:
            self.table.state = before  # so that the command can be sent again
            raise
        await viewer.deliver(frame)

    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None:
        raise RefusedError("forbidden", msg("There is nobody else at this table."))

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        await viewer.deliver(self.table.hint(command.id))

    async def _on_played(self, viewer: Viewer) -> None:
        """For subclasses: a play has been made, and its answer is about to be sent."""


class RecordedPuzzle(Exercise):
    """A hint or a solution is stored before the player hears of it."""

    def __init__(self, number: int, today: date, zone: tzinfo) -> None:
        super().__init__(PuzzleTable(puzzles.PUZZLES[number]))
        self._day, self._today, self._zone = puzzles.day_of(number, today), today, zone

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        frame = self.table.hint(command.id)
        if viewer.user_id:
            await running_hub().database.write(puzzle_streaks.note_hint, viewer.user_id, self._day)
        await viewer.deliver(frame)

    async def _on_played(self, viewer: Viewer) -> None:
        if viewer.user_id and self.table.state.phase == "finished":
            solved = viewer.user_id, self._day, self._today, self._zone
            await running_hub().database.write(puzzle_streaks.note_solved, *solved)


class JudgedTurn(Exercise):
    table: TurnTable

    async def _on_played(self, viewer: Viewer) -> None:
        if self.table.is_over:
            limits.HINTS_FROM_ADDRESS.spend(viewer.address)
            verdict = await workers.TURNS.run(self.table.verdict)
            if viewer.user_id:
                tried = viewer.user_id, *self.table.source, verdict.grade == "best"
                await running_hub().database.write(slip_puzzles.note_try, *tried)
            await viewer.deliver(verdict)


class LessonConsumer(TableConsumer):
    async def find(self, name: str) -> Exercise | None:
        number, steps_done = map(int, name.split("/"))
        return Exercise(LessonTable(LESSONS[number], steps_done)) if number in LESSONS else None


class PuzzleConsumer(TableConsumer):
    async def find(self, name: str) -> Exercise | None:
        number, zone = int(name), zone_from(parse_cookie(header(dict(self.scope), "cookie")))
        today, lately = (
            timezone.localdate(timezone.now() - ago, zone) for ago in (timedelta(), GRACE)
        )
        if number not in puzzles.PUZZLES:
            return None
        day = lately if puzzles.number_for(lately) == number else today
        return RecordedPuzzle(number, day, zone)


class TurnConsumer(TableConsumer):
    async def find(self, name: str) -> Exercise | None:
        try:
            turn = msgspec.convert(signing.loads(name, salt=_TURN_SALT), PastTurn)
        except (signing.BadSignature, msgspec.ValidationError):
            return None
        return JudgedTurn(TurnTable(turn))


def socket_for(turn: PastTurn) -> str:
    """The path carries the position, signed, so that connecting replays no log."""
    return f"/ws/turns/{signing.dumps(msgspec.to_builtins(turn), salt=_TURN_SALT, compress=True)}"
