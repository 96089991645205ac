"""Another try at one turn of a finished round."""

from msgspec import Struct

from game.common.errors import RefusedError
from game.common.messages import msg
from game.computer.levels import Level
from game.engine.match import Match
from game.engine.position import Position
from game.practice.practice_table import PracticeTable
from game.protocol.frames import VerdictFrame
from game.review import second_tries, turns
from game.table.commands import ActionCommand, ChangeCommand, UndoCommand
from game.table.context import CommandContext
from game.table.decide import plays
from game.table.entries import Entry, Settings


class PastTurn(Struct, frozen=True):
    start: Match
    stopped_at: Position  # in the game
    coach: Level
    names: tuple[str, ...]  # by seat
    source: tuple[int, int] = (0, 0)  # the round's id, and the step at which the turn began


class TurnTable(PracticeTable):
    def __init__(self, turn: PastTurn) -> None:
        settings = Settings(turn.start.rules, undo="turn", hints=False)
        super().__init__(turn.start, settings, turn.names)
        self._turn, self.source = turn, turn.source

    @property
    def is_over(self) -> bool:
        """Once the turn ends, or an empty hand draws a card."""
        steps = [step.match for step in self.state.steps]
        return turns.end_of_turn(steps, 0) is not None

    def verdict(self) -> VerdictFrame:
        steps = [step.match for step in self.state.steps]
        tried = turns.stopping_place(steps, 0, len(steps) - 1)
        turn = self._turn
        found = second_tries.judge(turn.start, tried, turn.stopped_at, turn.coach, turn.names)
        return VerdictFrame(None, *found)

    def _decide(self, context: CommandContext, command: ChangeCommand) -> Entry:
        if self.is_over or not isinstance(command, ActionCommand | UndoCommand):
            raise RefusedError("illegal", msg("Only this one turn can be played again."))
        return plays.decide(context, command)
