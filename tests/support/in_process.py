"""Open tables with no server and no waiting: the test moves the clock, and viewers are lists."""

import asyncio
import json
import secrets
from datetime import UTC, datetime, timedelta

from asgiref.sync import sync_to_async

from accounts.models import User
from game.common.clock import Clock
from game.common.translation import json_encoder
from game.engine.rules import Rules
from game.live import tasks
from game.live.live_table import LiveTable
from game.live.presence import Presence
from game.protocol.decoding import decode
from game.store import commit
from game.store.new_tables import insert_table
from game.table.entries import Settings


class FakeTimer:
    def __init__(self, at, callback):
        self.at, self.callback = at, callback

    def cancel(self):
        self.callback = None


class FakeClock(Clock):
    def __init__(self):
        self.time, self._timers = datetime.now(UTC), []

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        self._timers.append(FakeTimer(self.time + timedelta(seconds=seconds), callback))
        return self._timers[-1]

    def skip(self, seconds):
        self.time += timedelta(seconds=seconds)

    async def advance(self, seconds):
        """Fires each timer on the way, and waits for whatever it starts."""
        end = self.time + timedelta(seconds=seconds)
        while await _settled() and (due := [t for t in self._timers if t.callback and t.at <= end]):
            timer = min(due, key=lambda each: each.at)
            self._timers.remove(timer)
            self.time = max(self.time, timer.at)
            timer.callback()
        self.time = end


async def _settled():
    while tasks._running:
        await asyncio.gather(*tasks._running)
        await asyncio.sleep(0)
    return True


class FakeViewer:
    sees_all_hands, address = False, "127.0.0.1"

    def __init__(self, table, user_id):
        self.table, self.user_id, self.frames = table, user_id, []

    async def deliver(self, frame):
        self.frames.append(json.loads(json_encoder("en")(frame)))

    def latest(self, kind):
        return next(frame for frame in reversed(self.frames) if frame["type"] == kind)

    @property
    def state(self):
        return self.latest("state")

    async def do(self, command, **fields):
        """Raises RefusedError."""
        command = {"type": command} if isinstance(command, str) else command
        fields = {"id": secrets.token_hex(6), "version": self.state["version"], **command, **fields}
        await self.table.play(self, decode(json.dumps(fields)))
        await _settled()
        return self.state

    def leave(self):
        self.table.leave(self)


class OneThreadDatabase:
    """Does the work on the one thread that has the test's database."""

    async def read(self, work, *given):
        return await sync_to_async(work)(*given)

    write = read

    async def append(self, change):
        return (await self.write(commit.append, [change]))[0]


class Process:
    """One process's copy of a table."""

    def __init__(self, stored, clock):
        self.stored, self.clock, self.published = stored, clock, []
        presence = Presence(lambda *_: tasks.spawn(self.table.send_activity()))
        self.table = LiveTable(
            stored.identity, OneThreadDatabase(), clock, presence, self.published.append, list
        )

    async def join(self, user_id=None):
        viewer = FakeViewer(self.table, user_id)
        await self.table.join(viewer)
        await _settled()
        return viewer


async def dealt(*kinds, rules=None, **settings):
    """A process with a table where the host plays first, and a viewer for each person."""
    users = [await sync_to_async(User.create_guest)(kind) for kind in kinds if kind == "human"]
    chosen = Settings(Rules(first="host", **(rules or {})), **settings)
    table = await sync_to_async(insert_table)([users[0].pk], kinds, chosen, secret="fixed")
    process = Process(table, FakeClock())
    people = [await process.join(user.pk) for user in users]
    for person in people:
        await person.do("sit")
    await people[0].do("start")
    return process, *people
