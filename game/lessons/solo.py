"""A position played by one socket. Nothing of it is stored."""

from typing import Final

from msgspec.structs import replace

from game.engine import notation
from game.engine.actions import End
from game.engine.match import Match
from game.engine.rules import Rules
from game.live import commands
from game.live.audience import Viewer
from game.live.entries import Entry, Row, Settings
from game.live.extras import Extras, Identity
from game.live.folding import advance
from game.live.frames import StateFrame, state_frame
from game.live.scene import Scene
from game.live.state import SeatState, Step, TableState

LEARNER: Final = 0
EXTRAS: Final = Extras(owners=(LEARNER, None), names=("You", "Easy"))


class SoloTable:
    identity: Identity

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
        """Ending it early would leave nothing to learn from."""
        return False

    def _scene(self) -> Scene:
        return Scene(self._state, EXTRAS, LEARNER)

    async def _apply(self, viewer: Viewer, entry: Entry, command_id: str) -> None:
        row = Row(self._state.version + 1, entry, commands.key(LEARNER, command_id))
        self._state = advance(self._state, row)
        await viewer.deliver(self._frame(entry, command_id))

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
        legal = (action for action in frame.legal if action != End() or self._may_end_turn())
        return replace(frame, legal=tuple(legal))
