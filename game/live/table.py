"""A table that this process serves. People and computers change it by the same path."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final, Protocol

from django.db import Error as DatabaseError
from msgspec.structs import replace

from game.live import autopilot, commands, judge, reading, recording
from game.live.commands import ChangeCommand, HintCommand
from game.live.database import Database
from game.live.entries import Entry, Row
from game.live.extras import Extras, Identity
from game.live.frames import Frame, HintFrame, state_frame
from game.live.judge import Sender
from game.live.news import News
from game.live.recording import Change
from game.live.state import TableState, advance
from game.live.tasks import spawn
from game.refusals import RefusedError

logger = logging.getLogger(__name__)

# How long to leave a computer's play to the process that wrote the last row.
STEP_IN_SECONDS: Final = 3.0
IDLE_SECONDS: Final = 30.0


class Viewer(Protocol):
    user_id: int | None

    async def deliver(self, frame: Frame) -> None: ...


class LiveTable:
    def __init__(self, identity: Identity, database: Database, news: News) -> None:
        self.identity = identity
        self.state = TableState()
        self._extras = Extras()
        self._applied: set[str] = set()
        self._viewers: set[Viewer] = set()
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._last_visit = time.monotonic()
        self._database = database
        self._news = news

    @property
    def is_idle(self) -> bool:
        in_use = self._viewers or self._lock.locked() or autopilot.is_due(self.state)
        return not in_use and time.monotonic() - self._last_visit > IDLE_SECONDS

    async def join(self, viewer: Viewer) -> None:
        async with self._lock:
            await self._catch_up()
            self._viewers.add(viewer)
            await self._show(viewer, with_history=True)

    def leave(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        self._last_visit = time.monotonic()

    async def refresh(self, version: int | None = None) -> None:
        """Catch up with the log, unless `version` has been seen already."""
        async with self._lock:
            if version is None or version > self.state.version:
                await self._catch_up()

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        """Apply a command and answer it with a state, or raise RefusedError."""
        key = commands.key(viewer.user_id, command.id)

        def decide() -> Entry | None:
            if key in self._applied:
                return None
            return judge.judge(self.state, self.identity.secret, self._sender(viewer), command)

        async with self._lock:
            entry = await self._change(decide, key, viewer.user_id)
            await self._show(viewer, entry, reply_to=command.id)
            if entry:
                await self._broadcast(entry, but=viewer)

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        async with self._lock:
            await self._catch_up()
            action, message = judge.hint(self.state, self._sender(viewer))
            if not self._extras.assisted:
                await self._database.write(recording.mark_assisted, self.identity.id, self.state)
                self._extras = replace(self._extras, assisted=True)
            await viewer.deliver(HintFrame(command.id, action, message))

    async def _change(
        self, decide: Callable[[], Entry | None], key: str = "", user_id: int | None = None
    ) -> Entry | None:
        """Commit what `decide` returns. Memory may lag the log, so only a fresh "no" is final."""
        fresh = False
        while True:
            try:
                entry = decide()
            except RefusedError:
                if fresh:
                    raise
                entry = None
            if entry is None and fresh:
                return None
            if entry and await self._commit(Row(self.state.version + 1, entry, key), user_id):
                return entry
            await self._catch_up()
            fresh = True

    async def _commit(self, row: Row, user_id: int | None) -> bool:
        state = advance(self.state, row)
        receipt = await self._database.append(Change(self.identity.id, row, state, user_id))
        if receipt is None:
            return False
        self.state, self._extras = state, receipt.extras or self._extras
        self._applied.add(row.command)
        self._news.publish(self.identity.id, row.version)
        self._set_timer()
        return True

    async def _catch_up(self) -> None:
        loading = self.state.version == 0
        rows, extras = await self._database.read(
            reading.since, self.identity.id, self.state.version
        )
        renamed = (extras.names, extras.owners) != (self._extras.names, self._extras.owners)
        self._extras = extras
        for row in rows:
            self.state = advance(self.state, row)
            self._applied.add(row.command)
            # The extras belong to the last row, and seats are renumbered at the first deal.
            if self.state.phase != "waiting" or row is rows[-1]:
                await self._broadcast(row.entry)
        if rows:
            self._set_timer(0 if loading else STEP_IN_SECONDS)
        elif renamed:
            await self._broadcast(None)

    def _set_timer(self, extra_seconds: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        if autopilot.is_due(self.state):
            delay = autopilot.pause_seconds(self.state) + extra_seconds
            version = self.state.version
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(delay, lambda: spawn(self._play_by_itself(version)))

    async def _play_by_itself(self, version: int) -> None:
        def decide() -> Entry | None:
            if self.state.version != version:
                return None
            return autopilot.next_entry(self.state, self.identity.secret)

        async with self._lock:
            try:
                if entry := await self._change(decide):
                    await self._broadcast(entry)
            except DatabaseError as error:
                logger.warning("A computer's play could not be saved: %s", type(error).__name__)
                self._set_timer(STEP_IN_SECONDS)

    def _sender(self, viewer: Viewer) -> Sender:
        return Sender(viewer.user_id, self._extras.seat_of(viewer.user_id, self.state))

    async def _broadcast(self, cause: Entry | None, but: Viewer | None = None) -> None:
        for viewer in self._viewers - {but}:
            await self._show(viewer, cause)

    async def _show(
        self,
        viewer: Viewer,
        cause: Entry | None = None,
        reply_to: str | None = None,
        with_history: bool = False,
    ) -> None:
        frame = state_frame(
            self.identity,
            self.state,
            self._extras,
            viewer.user_id,
            cause=cause,
            reply_to=reply_to,
            with_history=with_history,
        )
        await viewer.deliver(frame)
