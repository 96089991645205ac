"""An attempt at a puzzle. It belongs to one socket, and nothing of it is stored."""

from msgspec.structs import replace

from game.computer import going_out, wording
from game.engine import notation
from game.engine.actions import End
from game.engine.match import Match
from game.engine.rules import Rules
from game.lessons.practice import EXTRAS, LEARNER
from game.lessons.puzzles import PUZZLES, Puzzle
from game.live import commands
from game.live.audience import Viewer
from game.live.commands import (
    AsideCommand,
    ChangeCommand,
    HintCommand,
    MoveCommand,
    PlayCommand,
    UndoCommand,
)
from game.live.consumer import TableConsumer
from game.live.entries import Entry, Row, Settings
from game.live.extras import Identity
from game.live.folding import advance
from game.live.frames import HintFrame, StateFrame, state_frame
from game.live.judging import plays
from game.live.scene import Scene
from game.live.state import SeatState, Step, TableState
from game.refusals import RefusedError


class Attempt:
    identity = Identity(0, "puzzle", secret="")

    def __init__(self, puzzle: Puzzle) -> None:
        match = Match(Rules(), notation.read(puzzle.position), starter=0, totals=(0, 0))
        self._state = TableState(
            settings=Settings(),
            seats=(SeatState("human", taken=True), SeatState("easy")),
            steps=(Step(0, None, match, ()),),
        )

    async def join(self, viewer: Viewer) -> None:
        await viewer.deliver(self._frame())

    def leave(self, viewer: Viewer) -> None:
        """There is nobody else to tell."""

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, PlayCommand | MoveCommand | UndoCommand):
            raise RefusedError("illegal", "In a puzzle you must go out this turn.")
        entry = plays.judge(Scene(self._state, EXTRAS, LEARNER), command)
        row = Row(self._state.version + 1, entry, commands.key(LEARNER, command.id))
        self._state = advance(self._state, row)
        await viewer.deliver(self._frame(entry, command.id))

    async def aside(self, viewer: Viewer, command: AsideCommand) -> None:
        raise RefusedError("forbidden", "That is not part of a puzzle.")

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        seen = plays.view_for_a_hint(Scene(self._state, EXTRAS, LEARNER))
        step = going_out.first_step(seen.rules, seen.piles, seen.hand)
        if step is None:
            raise RefusedError("illegal", "There is no way out from here. Undo, and try another.")
        await viewer.deliver(
            HintFrame(command.id, step, f"{wording.deed(seen.rules, seen.piles, step)}.")
        )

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
        return replace(frame, legal=tuple(action for action in frame.legal if action != End()))


class PuzzleConsumer(TableConsumer):
    async def find(self, name: str) -> Attempt | None:
        puzzle = PUZZLES.get(int(name))
        return Attempt(puzzle) if puzzle else None
