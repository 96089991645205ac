"""Who has which table open, across all processes. None of it is stored."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Final, TypeAlias

from msgspec import Struct

# A process that has not been heard from for this long has died, and its people are gone.
SILENCE_SECONDS: Final = 12.0

Rooms: TypeAlias = dict[int, tuple[int, ...]]  # user ids, by table id


class Report(Struct, frozen=True):
    """What one process tells the others."""

    process: str
    rooms: list[tuple[int, tuple[int, ...]]]
    whole: bool  # otherwise, only the tables that changed


class Roster:
    def __init__(self, on_change: Callable[[int], None]) -> None:
        self._process = secrets.token_hex(8)
        self._here: dict[int, Counter[int]] = {}
        self._elsewhere: dict[str, Rooms] = {}
        self._last_heard: dict[str, float] = {}
        self._unreported: set[int] = set()
        self._on_change = on_change

    def at(self, table_id: int) -> set[int]:
        others = (rooms.get(table_id, ()) for rooms in self._elsewhere.values())
        return set(self._here.get(table_id, ())).union(*others)

    def everyone(self) -> Rooms:
        tables = set(self._here).union(*self._elsewhere.values())
        return {table_id: tuple(self.at(table_id)) for table_id in tables}

    def count(self, table_id: int, user_id: int, sockets: int) -> None:
        """A user opened one more socket here, or one fewer."""
        before = self._here.pop(table_id, Counter())
        if after := before + Counter({user_id: sockets}):
            self._here[table_id] = after
        if before.keys() != after.keys():
            self._unreported.add(table_id)
            self._on_change(table_id)

    def report(self, whole: bool) -> Report | None:
        tables, self._unreported = (self._here if whole else self._unreported), set()
        rooms = [(table_id, tuple(self._here.get(table_id, ()))) for table_id in tables]
        return Report(self._process, rooms, whole) if rooms or whole else None

    def hear(self, report: Report) -> bool:
        """Whether the process is new to this one."""
        if report.process == self._process:
            return False
        is_new = report.process not in self._last_heard
        self._last_heard[report.process] = time.monotonic()
        known = self._elsewhere.setdefault(report.process, {})
        emptied = dict.fromkeys(known, ()) if report.whole else {}
        self._update(known, (emptied | dict(report.rooms)).items())
        return is_new

    def forget_the_silent(self) -> None:
        for process, heard in list(self._last_heard.items()):
            if time.monotonic() - heard > SILENCE_SECONDS:
                del self._last_heard[process]
                for table_id in self._elsewhere.pop(process):
                    self._on_change(table_id)

    def _update(self, known: Rooms, rooms: Iterable[tuple[int, tuple[int, ...]]]) -> None:
        for table_id, users in rooms:
            before = known.pop(table_id, ())
            if users:
                known[table_id] = users
            if users != before:
                self._on_change(table_id)
