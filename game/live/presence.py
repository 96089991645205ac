"""Who has which table open, across all processes. None of it is stored."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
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


class _AnyOf:
    def __init__(self, rooms: list[Container[object]]) -> None:
        self._rooms = rooms

    def __contains__(self, user_id: object) -> bool:
        return any(user_id in room for room in self._rooms)


class Presence:
    def __init__(self, on_change: Callable[[int], None]) -> None:
        self._process = secrets.token_hex(8)
        self._here: dict[int, dict[int, int]] = {}  # sockets, by table and user
        self._elsewhere: dict[str, Rooms] = {}
        self._last_heard: dict[str, float] = {}
        self._unreported: set[int] = set()
        self._on_change = on_change

    def at(self, table_id: int) -> Container[int | None]:
        """The users who have the table open. It is not copied, since there may be hundreds."""
        here = self._here.get(table_id, ())
        others = [rooms[table_id] for rooms in self._elsewhere.values() if table_id in rooms]
        return _AnyOf([here, *others]) if others else here

    def everyone(self, only_at: int | None = None) -> Rooms:
        users: defaultdict[int, set[int]] = defaultdict(set)
        processes: list[Mapping[int, Iterable[int]]] = [self._here, *self._elsewhere.values()]
        for rooms in processes:
            for table_id in rooms if only_at is None else [only_at]:
                users[table_id].update(rooms.get(table_id, ()))
        return {table_id: tuple(room) for table_id, room in users.items()}

    def count(self, table_id: int, user_id: int, sockets: int) -> None:
        """A user opened one more socket here, or one fewer."""
        room = self._here.setdefault(table_id, {})
        was_here = user_id in room
        room[user_id] = room.get(user_id, 0) + sockets
        if not room[user_id]:
            del room[user_id]
        if not room:
            del self._here[table_id]
        if was_here != (user_id in room):
            self._unreported.add(table_id)
            self._on_change(table_id)

    def report(self, whole: bool) -> Report | None:
        tables, self._unreported = (self._here if whole else self._unreported), set()
        rooms = [(table_id, tuple(self._here.get(table_id, ()))) for table_id in tables]
        return Report(self._process, rooms, whole) if rooms or whole else None

    def receive(self, report: Report) -> bool:
        """Take in another process's report. Returns whether that process is new to this one."""
        if report.process == self._process:
            return False
        is_new = report.process not in self._last_heard
        self._last_heard[report.process] = time.monotonic()
        known = self._elsewhere.setdefault(report.process, {})
        emptied = dict.fromkeys(known, ()) if report.whole else {}
        self._update(known, (emptied | dict(report.rooms)).items())
        return is_new

    def forget_silent_processes(self) -> bool:
        """Returns whether any of them had people."""
        gone: list[int] = []
        for process, heard in list(self._last_heard.items()):
            if time.monotonic() - heard > SILENCE_SECONDS:
                del self._last_heard[process]
                gone += self._elsewhere.pop(process)
        for table_id in gone:
            self._on_change(table_id)
        return bool(gone)

    def _update(self, known: Rooms, rooms: Iterable[tuple[int, tuple[int, ...]]]) -> None:
        for table_id, users in rooms:
            before = known.pop(table_id, ())
            if users:
                known[table_id] = users
            if users != before:
                self._on_change(table_id)
