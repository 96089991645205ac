"""An attempt at a puzzle."""

from game.common.errors import RefusedError
from game.common.messages import msg
from game.computer import descriptions, going_out
from game.practice.practice_table import LEARNER, PracticeTable, standard_match
from game.practice.puzzles import Puzzle
from game.protocol.frames import HintFrame
from game.table.commands import ChangeCommand, MoveCommand, PlayCommand, UndoCommand
from game.table.context import CommandContext
from game.table.decide import plays
from game.table.entries import Entry, Settings


class PuzzleTable(PracticeTable):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(standard_match(puzzle.position), Settings())

    def hint(self, command_id: str) -> HintFrame:
        seen = plays.view_for_a_hint(CommandContext(self.state, self._owners, LEARNER))
        step = going_out.first_step(seen.rules, seen.piles, seen.hand)
        if step is None:
            message = msg("There is no way out from here. Undo, and try another.")
            raise RefusedError("illegal", message)
        words = descriptions.describe_action(seen.rules, seen.piles, step)
        return HintFrame(command_id, step, msg("{do}.", do=words))

    def _decide(self, context: CommandContext, command: ChangeCommand) -> Entry:
        if not isinstance(command, PlayCommand | MoveCommand | UndoCommand):
            raise RefusedError("illegal", msg("In a puzzle you must go out this turn."))
        return plays.decide(context, command)

    def _may_end_turn(self) -> bool:
        return False
