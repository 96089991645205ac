"""An attempt at a puzzle, and its socket."""

from game.common import workers
from game.common.errors import RefusedError
from game.common.messages import msg
from game.computer import descriptions, going_out
from game.live.consumer import TableConsumer
from game.live.viewers import Viewer
from game.practice.practice_table import PracticeTable
from game.practice.puzzles import PUZZLES, Puzzle
from game.protocol.frames import HintFrame
from game.table.commands import (
    ActivityCommand,
    ChangeCommand,
    HintCommand,
    MoveCommand,
    PlayCommand,
    UndoCommand,
)
from game.table.decide import plays
from game.table.entries import Settings
from game.table.table_identity import TableIdentity


class PuzzleTable(PracticeTable):
    identity = TableIdentity(0, "puzzle", secret="")

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.position, Settings())

    async def play(self, viewer: Viewer, command: ChangeCommand) -> None:
        if not isinstance(command, PlayCommand | MoveCommand | UndoCommand):
            raise RefusedError("illegal", msg("In a puzzle you must go out this turn."))
        entry = plays.decide(self._context(), command)
        await self._apply(viewer, entry, command.id)

    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None:
        raise RefusedError("forbidden", msg("That is not part of a puzzle."))

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        seen = plays.view_for_a_hint(self._context())
        step = await workers.TURNS.run(going_out.first_step, seen.rules, seen.piles, seen.hand)
        if step is None:
            raise RefusedError(
                "illegal", msg("There is no way out from here. Undo, and try another.")
            )
        await viewer.deliver(
            HintFrame(
                command.id,
                step,
                msg("{do}.", do=descriptions.describe_action(seen.rules, seen.piles, step)),
            )
        )


class PuzzleConsumer(TableConsumer):
    async def find(self, name: str) -> PuzzleTable | None:
        puzzle = PUZZLES.get(int(name))
        return PuzzleTable(puzzle) if puzzle else None
