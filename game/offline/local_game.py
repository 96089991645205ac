"""A match against computers that one device keeps by itself."""

import secrets
from collections.abc import Mapping
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.common import faces
from game.common.errors import RefusedError
from game.common.messages import msg
from game.computer import hints, levels
from game.computer.levels import Level
from game.engine import shuffle
from game.engine.actions import Action
from game.engine.choosing import read_form
from game.protocol.frames import HintFrame, StateFrame
from game.protocol.state_frames import state_frame
from game.table import autoplay
from game.table.command_keys import command_key
from game.table.commands import ActionCommand, ChangeCommand, NextCommand, PaceCommand, UndoCommand
from game.table.context import CommandContext
from game.table.decide import decide, matches, plays
from game.table.decide.may import may
from game.table.entries import Entry, Opened, Pace, Row, Settings
from game.table.reducer import advance, replay
from game.table.seat_owners import SeatOwners
from game.table.table_identity import TableIdentity

PLAYER: Final = 0  # their user id
# Python is slower in a browser, and slower again on a phone, so Expert thinks less.
EFFORT: Final = 0.25
_WORKS_OFFLINE: Final = ("hint", "next", "pace", "undo")


class SavedGame(Struct):
    """A stored format: what a device has saved must open in every later release."""

    secret: str
    log: list[Entry]


class LocalGame:
    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved
        self.state = replay(Row(version, entry) for version, entry in enumerate(saved.log, 1))
        self._computers = autoplay.Computers(EFFORT)
        names: list[str] = []
        pictures: list[str] = []
        for seat in self.state.seats:
            name, face = (
                ("", "") if seat.taken else faces.free_character(seat.kind, names, pictures)
            )
            names.append(name)
            pictures.append(face or faces.FACES[0])
        self._owners = SeatOwners(
            user_ids=tuple(PLAYER if seat.taken else None for seat in self.state.seats),
            names=tuple(name or msg("You") for name in names),
            faces=tuple(pictures),
        )

    @classmethod
    def deal(cls, form: Mapping[str, str]) -> "LocalGame":
        """From the fields of the Play the computer form. Raises RulesError."""
        level, pace = msgspec.convert((form["level"], form["pace"]), tuple[Level, Pace])
        computers = levels.line_up(level, int(form["opponents"]), form["mix"] == "mixed")
        settings = Settings(read_form(form, 1 + len(computers)), pace)
        opened = Opened(("human", *computers), (0,), 0, settings)
        secret = secrets.token_hex(32)
        return cls(SavedGame(secret, [opened, matches.deal(replay([Row(1, opened)]), secret)]))

    @property
    def pause(self) -> float | None:
        """Seconds until `step` should be called, or None while it is the player who must act."""
        return (
            autoplay.PAUSE_SECONDS[self.state.settings.pace]
            if autoplay.is_due(self.state)
            else None
        )

    def play(self, command: ChangeCommand) -> StateFrame:
        if not isinstance(command, ActionCommand | UndoCommand | NextCommand | PaceCommand):
            raise RefusedError("forbidden", msg("That needs a connection to the site."))
        if entry := decide(self._context(), command):
            self._append(entry, command_key(PLAYER, command.id))
        return self.frame(entry, command.id)

    @property
    def has_thinking_to_do(self) -> bool:
        work = autoplay.work_for_a_worker(self.state)
        return work is not None and not work[1].played and levels.thinks(*work)

    def think(self) -> Action | None:
        """A computer's next action. It is remembered, so this can be done during the pause."""
        level, seed = self.state.computer_to_play, shuffle.commitment(self.saved.secret)
        return self._computers.choose(level, self.state, seed) if level else None

    def step(self) -> StateFrame:
        """A computer's next action, or the next deal once the player is out of the match."""
        if entry := autoplay.next_entry(self.state, self.saved.secret, self.think()):
            self._append(entry)
        return self.frame(entry)

    def hint(self, command_id: str) -> HintFrame:
        seen = plays.view_for_a_hint(self._context())
        return HintFrame(command_id, *hints.hint(self.state.hint_level(seen.seat or 0), seen))

    def frame(self, cause: Entry | None = None, reply_to: str | None = None) -> StateFrame:
        frame = state_frame(
            TableIdentity(0, "offline", self.saved.secret),
            self.state,
            self._owners,
            PLAYER,
            cause=cause,
            reply_to=reply_to,
            with_history=cause is None,
        )
        allowed = tuple(name for name in may(self._context()) if name in _WORKS_OFFLINE)
        return replace(frame, may=allowed, if_ended_now=None, outcomes=())  # There is no record.

    def _context(self) -> CommandContext:
        return CommandContext(self.state, self._owners, PLAYER, self.saved.secret)

    def _append(self, entry: Entry, key: str = "") -> None:
        self.state = advance(self.state, Row(self.state.version + 1, entry, key))
        self.saved.log.append(entry)
