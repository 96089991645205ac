"""An attempt at a puzzle."""

from game.computer import going_out, wording
from game.lessons.puzzles import PUZZLES, Puzzle
from game.lessons.solo import SoloTable
from game.live import thinking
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
from game.live.entries import Settings
from game.live.extras import Identity
from game.live.frames import HintFrame
from game.live.judging import plays
from game.refusals import RefusedError


class Attempt(SoloTable):
    identity = Identity(0, "puzzle", secret="")

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.position, Settings())

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, PlayCommand | MoveCommand | UndoCommand):
            raise RefusedError("illegal", "In a puzzle you must go out this turn.")
        entry = plays.judge(self._scene(), command)
        await self._apply(viewer, entry, command.id)

    async def aside(self, viewer: Viewer, command: AsideCommand) -> None:
        raise RefusedError("forbidden", "That is not part of a puzzle.")

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        seen = plays.view_for_a_hint(self._scene())
        step = await thinking.TURNS.run(going_out.first_step, seen.rules, seen.piles, seen.hand)
        if step is None:
            raise RefusedError("illegal", "There is no way out from here. Undo, and try another.")
        await viewer.deliver(
            HintFrame(command.id, step, f"{wording.deed(seen.rules, seen.piles, step)}.")
        )


class PuzzleConsumer(TableConsumer):
    async def find(self, name: str) -> Attempt | None:
        puzzle = PUZZLES.get(int(name))
        return Attempt(puzzle) if puzzle else None
