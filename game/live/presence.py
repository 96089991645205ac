"""Who is where on the site, across all processes. None of it is stored."""

import secrets
import time
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import Final, TypeAlias

from msgspec import Struct

# A process that has not been heard from for this long has died, and its people are gone.
SILENCE_SECONDS: Final = 12.0
# How long someone stays present after their socket closes, so that a reload is not an absence.
LINGER_SECONDS: Final = 3.0
# The room of everyone who has a page open that is not a table.
SITE: Final = "site"

Room: TypeAlias = int | str  # a table's id, or a page's name
Rooms: TypeAlias = dict[Room, tuple[int, ...]]  # user ids


class Report(Struct, frozen=True):
    """What one process tells the others."""

    process: str
    rooms: list[tuple[Room, tuple[int, ...]]]
    whole: bool  # otherwise, only the rooms that changed


class _AnyOf:
    def __init__(self, rooms: list[Container[object]]) -> None:
        self._rooms = rooms

    def __contains__(self, user_id: object) -> bool:
        return any(user_id in room for room in self._rooms)


class Presence:
    def __init__(self, on_change: Callable[[Room, Collection[int]], None]) -> None:
        """`on_change` is given a room, and the users who have come or gone."""
        self._process = secrets.token_hex(8)
        self._here: dict[Room, dict[int, int]] = {}  # sockets, by room and user
        self._elsewhere: dict[str, Rooms] = {}
        self._last_heard: dict[str, float] = {}
        self._unreported: set[Room] = set()
        self._on_change = on_change

    def at(self, table_id: int) -> Container[int | None]:
        """The users who have the table open. It is not copied, since there may be hundreds."""
        here = self._here.get(table_id, ())
        others = [rooms[table_id] for rooms in self._elsewhere.values() if table_id in rooms]
        return _AnyOf([here, *others]) if others else here

    def everyone(self, only_in: Room | None = None) -> Rooms:
        """It runs on the event loop, so a room that only one process has is just copied."""
        found: Rooms = {}
        processes: list[Mapping[Room, Iterable[int]]] = [self._here, *self._elsewhere.values()]
        for rooms in processes:
            for room in rooms if only_in is None else [only_in]:
                people = rooms.get(room, ())
                found[room] = tuple({*found[room], *people} if room in found else people)
        return found

    def count(self, room: Room, user_id: int, sockets: int) -> None:
        """A user opened one more socket here, or one fewer."""
        people = self._here.setdefault(room, {})
        was_here = user_id in people
        people[user_id] = people.get(user_id, 0) + sockets
        if not people[user_id]:
            del people[user_id]
        if not people:
            del self._here[room]
        if was_here != (user_id in people):
            self._unreported.add(room)
            self._on_change(room, [user_id])

    def report(self, whole: bool) -> Report | None:
        changed, self._unreported = (self._here if whole else self._unreported), set()
        rooms = [(room, tuple(self._here.get(room, ()))) for room in changed]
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
        gone: list[tuple[Room, tuple[int, ...]]] = []
        for process, heard in list(self._last_heard.items()):
            if time.monotonic() - heard > SILENCE_SECONDS:
                del self._last_heard[process]
                gone += self._elsewhere.pop(process).items()
        for room, users in gone:
            self._on_change(room, users)
        return bool(gone)

    def _update(self, known: Rooms, rooms: Iterable[tuple[Room, tuple[int, ...]]]) -> None:
        for room, users in rooms:
            before = known.pop(room, ())
            if users:
                known[room] = users
            if users != before:
                self._on_change(room, set(users).symmetric_difference(before))
