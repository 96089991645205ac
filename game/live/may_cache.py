"""Keeps each viewer's `may` from frame to frame, since working it out costs as much as a move."""

from game.protocol.frames import StateFrame
from game.services.loaded_table import LoadedTable
from game.table.decide.may import CHANGED_BY_A_PLAY, CHANGED_BY_PRESENCE, EVERY_TYPE, may
from game.table.entries import Acted, Entry


class MayCache:
    __slots__ = ("_by_turn", "_last", "_made_from", "_version")

    def __init__(self) -> None:
        self._by_turn: dict[object, tuple[str, ...]] = {}  # by user, and how their turn stands
        # Each player's latest, and the types of command that may have changed since.
        self._last: dict[int | None, tuple[tuple[str, ...], frozenset[str]]] = {}
        self._made_from: object = None
        self._version = 0

    def follow(self, table: LoadedTable, cause: Entry | None) -> None:
        """Call it before each sending. Anything but an ordinary play may change everything."""
        state, made_from = table.state, (table.owners, table.activity.revision)
        is_a_play = isinstance(cause, Acted) and state.phase == "playing"
        if state.version != self._version + is_a_play or made_from != self._made_from:
            self._by_turn, self._last = {}, {}
        elif not is_a_play:
            self.note_presence()
        self._version, self._made_from = state.version, made_from

    def note_presence(self) -> None:
        """Someone has come, gone or become overdue."""
        self._by_turn = {}
        for user_id, (last, changed) in self._last.items():
            self._last[user_id] = last, changed | CHANGED_BY_PRESENCE

    def of(self, table: LoadedTable, user_id: int | None, frame: StateFrame) -> tuple[str, ...]:
        # On a shared device, `hints` changes with the seat, if only one of them is helped.
        turn = frame.yours and (
            bool(frame.legal),
            bool(frame.waiting_for),
            frame.can_undo,
            frame.hints,
        )
        if (key := (user_id, turn)) not in self._by_turn:
            earlier, changed = self._last.get(user_id, ((), EVERY_TYPE))
            self._by_turn[key] = may(table.context(user_id), earlier, changed)
            if frame.yours:
                self._last[user_id] = self._by_turn[key], CHANGED_BY_A_PLAY
        return self._by_turn[key]
