"""What the exercises share: a position that one player plays. Nothing of it is stored."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from game.common.errors import RefusedError
from game.common.messages import msg
from game.engine import notation
from game.engine.actions import End
from game.engine.match import Match
from game.engine.rules import Rules
from game.protocol.frames import HintFrame, StateFrame
from game.protocol.state_frames import state_frame
from game.table.command_keys import command_key
from game.table.commands import ChangeCommand
from game.table.context import CommandContext
from game.table.decide.may import may
from game.table.entries import Entry, Row, Settings
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import SeatState, Step, TableState
from game.table.table_identity import TableIdentity

LEARNER: Final = 0  # their user id


def standard_match(position: str) -> Match:
    return Match(Rules(), notation.read(position), starter=0, totals=(0, 0))


class PracticeTable:
    identity = TableIdentity(0, "practice", secret="")

    def __init__(
        self, match: Match, settings: Settings, names: Sequence[str] = ("Pip", "Pip")
    ) -> None:
        """The learner has the seat whose turn it is, and is "You" whatever its name."""
        is_own = [seat == match.position.turn for seat in range(len(match.totals))]
        self.state = TableState(
            settings=settings,
            seats=tuple(
                SeatState("human", taken=True) if own else SeatState("easy") for own in is_own
            ),
            steps=(Step(0, None, match, ()),),
        )
        self._owners = SeatOwners(
            user_ids=tuple(LEARNER if own else None for own in is_own),
            names=tuple(
                msg("You") if own else name for own, name in zip(is_own, names, strict=True)
            ),
        )

    def play(self, command: ChangeCommand) -> StateFrame:
        """Raises RefusedError."""
        entry = self._decide(CommandContext(self.state, self._owners, LEARNER), command)
        row = Row(self.state.version + 1, entry, command_key(LEARNER, command.id))
        self.state = advance(self.state, row)
        return self.frame(entry, command.id)

    def hint(self, command_id: str) -> HintFrame:
        raise RefusedError("forbidden", msg("There are no hints here."))

    def frame(self, cause: Entry | None = None, reply_to: str | None = None) -> StateFrame:
        frame = state_frame(
            self.identity,
            self.state,
            self._owners,
            LEARNER,
            cause=cause,
            reply_to=reply_to,
            with_history=cause is None,
        )
        legal = (action for action in frame.legal if action != End() or self._may_end_turn())
        return replace(frame, legal=tuple(legal), may=self._may())

    def _may(self) -> tuple[str, ...]:
        context = CommandContext(self.state, self._owners, LEARNER)
        return tuple(name for name in may(context) if name in ("hint", "undo"))

    def _decide(self, context: CommandContext, command: ChangeCommand) -> Entry:
        raise NotImplementedError

    def _may_end_turn(self) -> bool:
        """Whether End turn is offered."""
        return True
