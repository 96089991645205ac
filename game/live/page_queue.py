"""Lets one page be worked on at a time, and takes visitors in turn.

Python runs one thread at a time, so every page that is being worked on slows every move.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import Any, Final, TypeAlias

# A page that takes longer is taken to be waiting, as for a password's hash, a mail server, a review
# or a lock. The next then starts beside it.
TURN_SECONDS: Final = 0.1
MOST_AT_ONCE: Final = 48
MOST_AT_ONCE_FOR_AN_ADDRESS: Final = 12

Line: TypeAlias = deque[asyncio.Future[None]]


class PageQueue:
    def __init__(self) -> None:
        # By address, and within it by visitor. Whoever has just had a turn goes to the end of each.
        self._lines: dict[str, dict[Hashable, Line]] = {}
        self._running: Counter[str] = Counter()
        # A page lets it finish first. SQLite has no queue for its lock, so pages that write one
        # after another would otherwise keep a move out for as long as they came.
        self.move_being_saved: asyncio.Future[Any] | None = None
        self._current: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, address: str, visitor: Hashable) -> AsyncIterator[None]:
        ticket: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._lines.setdefault(address, {}).setdefault(visitor, deque()).append(ticket)
        self._start_next()
        try:
            await ticket
            if self.move_being_saved and not self.move_being_saved.done():
                await asyncio.wait([self.move_being_saved], timeout=TURN_SECONDS)
            yield
        finally:
            if not ticket.cancelled():
                self._running -= Counter([address])
                self._end_turn(ticket)

    def _end_turn(self, ticket: asyncio.Future[None]) -> None:
        if ticket is self._current and self._timer:
            self._timer.cancel()
            self._current = None
        self._start_next()

    def _start_next(self) -> None:
        while self._current is None and self._running.total() < MOST_AT_ONCE:
            with_room = (a for a in self._lines if self._running[a] < MOST_AT_ONCE_FOR_AN_ADDRESS)
            if (address := next(with_room, None)) is None:
                return
            if not (ticket := self._take_first(address)).cancelled():
                self._running[address] += 1
                self._current = ticket
                self._timer = ticket.get_loop().call_later(TURN_SECONDS, self._end_turn, ticket)
                ticket.set_result(None)

    def _take_first(self, address: str) -> asyncio.Future[None]:
        visitors = self._lines.pop(address)
        visitor = next(iter(visitors))
        line = visitors.pop(visitor)
        ticket = line.popleft()
        if line:
            visitors[visitor] = line
        if visitors:
            self._lines[address] = visitors
        return ticket


PAGES: Final = PageQueue()
