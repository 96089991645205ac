"""What lessons and puzzles share: a position that one socket plays. Nothing of it is stored."""

from typing import Final

from msgspec.structs import replace

from game.common.messages import msg
from game.engine import notation
from game.engine.actions import End
from game.engine.match import Match
from game.engine.rules import Rules
from game.live.viewers import Viewer
from game.protocol.frames import StateFrame
from game.protocol.state_frames import state_frame
from game.table.command_keys import command_key
from game.table.context import CommandContext
from game.table.entries import Entry, Row, Settings
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import SeatState, Step, TableState
from game.table.table_identity import TableIdentity

LEARNER: Final = 0
OWNERS: Final = SeatOwners(user_ids=(LEARNER, None), names=(msg("You"), "Pip"))


class PracticeTable:
    identity: TableIdentity

    def __init__(self, position: str, settings: Settings) -> None:
        match = Match(Rules(), notation.read(position), starter=0, totals=(0, 0))
        self._state = TableState(
            settings=settings,
            seats=(SeatState("human", taken=True), SeatState("easy")),
            steps=(Step(0, None, match, ()),),
        )

    async def join(self, viewer: Viewer) -> None:
        await viewer.deliver(self._frame())

    def leave(self, viewer: Viewer) -> None:
        """There is nobody else to tell."""

    def _may_end_turn(self) -> bool:
        """Whether End turn is offered. By default it is not, since it would end the exercise."""
        return False

    def _context(self) -> CommandContext:
        return CommandContext(self._state, OWNERS, LEARNER)

    async def _apply(self, viewer: Viewer, entry: Entry, command_id: str) -> None:
        row = Row(self._state.version + 1, entry, command_key(LEARNER, command_id))
        self._state = advance(self._state, row)
        await viewer.deliver(self._frame(entry, command_id))

    def _frame(self, cause: Entry | None = None, reply_to: str | None = None) -> StateFrame:
        frame = state_frame(
            self.identity,
            self._state,
            OWNERS,
            LEARNER,
            cause=cause,
            reply_to=reply_to,
            with_history=cause is None,
        )
        legal = (action for action in frame.legal if action != End() or self._may_end_turn())
        return replace(frame, legal=tuple(legal))
