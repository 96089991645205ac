"""Holds the tables and pages that this process has open, and keeps them up to date."""

import asyncio
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cache
from typing import Final, Protocol

from django.contrib.contenttypes.models import ContentType

from accounts.models import Eviction
from game.common import metrics, news
from game.common.clock import Clock
from game.common.uptime import UPTIME
from game.live.database_threads import DatabaseThreads
from game.live.live_table import LiveTable
from game.live.presence import SILENCE_SECONDS, Presence, Room, Rooms
from game.live.pubsub import TablePubSub, TableUpdate
from game.live.subscriptions import REFRESH_SECONDS, Subscriptions
from game.live.tasks import repeat, spawn
from game.models import SiteSettings
from game.protocol.frames import Frame, NoticeFrame
from game.services import presence
from game.services.blocking_table import table_changed
from game.store import load_table

ARRIVALS_AT_ONCE: Final = 32
SWEEP_SECONDS: Final = 2.0
PRESENCE_REPORT_SECONDS: Final = 4.0
REFRESH_PAGES_SECONDS: Final = 4.0


class Socket(Protocol):
    user_id: int | None
    identified_at: datetime

    async def deliver(self, frame: Frame) -> None: ...
    async def evict(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.database = DatabaseThreads()
        # Limits how many are being identified, so that in a rush those already let in do not wait
        # behind everyone else for their table. Never hold it while waiting for a table.
        self.arrivals = asyncio.Semaphore(ARRIVALS_AT_ONCE)
        self.presence = Presence(self._on_presence)
        self.notice = NoticeFrame(None, "")
        self.sockets: set[Socket] = set()
        self.subscriptions = Subscriptions(self.presence)
        self._clock = Clock()
        self._tables: dict[int, LiveTable] = {}
        self._pubsub = TablePubSub(self._tables, self.presence, self._on_update, self._on_news)

    def start(self) -> None:
        self._pubsub.start()
        UPTIME.note_awake(self._clock.now())
        presence.source = self._ask_presence
        news.listener = self._announce_from_a_thread
        table_changed.connect(self._on_changed_by_a_thread)
        # Each has its own loop, so that one which fails or waits for the database stops no other.
        repeat("Watching for pauses", 1, lambda: UPTIME.note_awake(self._clock.now()))
        repeat("Closing idle tables", SWEEP_SECONDS, self._expire)
        repeat("Looking for changes", SWEEP_SECONDS, self._poll_database)
        repeat("Reporting presence", PRESENCE_REPORT_SECONDS, self._pubsub.report_all_presence)
        repeat("Refreshing pages", REFRESH_PAGES_SECONDS, self._refresh_pages)
        metrics.TABLES.set_function(self._tables.__len__)

    async def find(self, code: str) -> LiveTable | None:
        identity = await self.database.read(load_table.identity, code)
        if identity is None:
            return None
        if identity.id not in self._tables:
            self._tables[identity.id] = LiveTable(
                identity,
                self.database,
                self._clock,
                self.presence,
                self._pubsub.publish,
                self._announce,
            )
            self._pubsub.wake()
        return self._tables[identity.id]

    def _on_changed_by_a_thread(self, table_id: int, version: int, **signal: object) -> None:
        """A page, the admin or a job of this process has changed a table."""

        def pass_on() -> None:
            if table := self._tables.get(table_id):
                spawn(table.refresh())
            else:
                self._pubsub.publish(TableUpdate(table_id, version, revision=0))

        self.loop.call_soon_threadsafe(pass_on)

    def _ask_presence(self, room: Room | None) -> Rooms:
        """For other threads."""

        async def ask() -> Rooms:
            return self.presence.everyone(room)

        return asyncio.run_coroutine_threadsafe(ask(), self.loop).result()

    def _on_update(self, update: TableUpdate) -> None:
        table = self._tables.get(update.table)
        if table and table.is_behind(update):
            spawn(table.receive(update))

    def _announce_from_a_thread(self, topics: Collection[str]) -> None:
        self.loop.call_soon_threadsafe(self._announce, topics)

    def _announce(self, topics: Collection[str]) -> None:
        self._on_news(topics)
        self._pubsub.publish_news(topics)

    def _on_news(self, topics: Collection[str]) -> None:
        self.subscriptions.hear(topics)
        if news.EVERYTHING in topics:
            spawn(self._poll_database())
        if news.RESTORED in topics:
            ContentType.objects.clear_cache()
            for socket in list(self.sockets):
                spawn(socket.evict())

    def _refresh_pages(self) -> None:
        """Without Redis no news comes from other processes, so then all are rendered again."""
        self.subscriptions.refresh_older_than(0 if metrics.REDIS.is_failing else REFRESH_SECONDS)

    def _on_presence(self, room: Room, user_ids: Collection[int]) -> None:
        self._pubsub.wake()
        self.subscriptions.hear([news.ONLINE, *map(news.presence, user_ids)])
        if isinstance(room, int) and (table := self._tables.get(room)):
            spawn(table.send_activity())

    def _expire(self) -> None:
        if self.presence.forget_silent_processes():
            # Its players have been cut off for this long.
            UPTIME.note_trouble(self._clock.now() - timedelta(seconds=SILENCE_SECONDS))
            self._on_news([news.EVERYTHING])
        for table_id, table in list(self._tables.items()):
            if table.is_idle:
                del self._tables[table_id]
                self._pubsub.wake()
            elif table.activity_frames_expired:
                spawn(table.send_activity())

    async def _poll_database(self) -> None:
        """Finds updates that Redis lost, and the notice and evictions, which it never carries."""
        await self._send_notice((await self.database.read(SiteSettings.current)).notice)
        if self.sockets:
            await self._evict(await self.database.read(Eviction.recent))
        if self._tables:
            await self._compare_versions(list(self._tables))

    async def _compare_versions(self, table_ids: list[int]) -> None:
        stored = await self.database.read(load_table.versions, table_ids)
        for update in stored:
            self._on_update(TableUpdate(*update))
        for gone in set(table_ids).difference(table_id for table_id, _, _ in stored):
            for viewer in self._tables.pop(gone).viewers:
                await viewer.evict()
            self._pubsub.wake()

    async def _send_notice(self, text: str) -> None:
        if text != self.notice.text:
            self.notice = NoticeFrame(None, text)
            for socket in list(self.sockets):
                await socket.deliver(self.notice)

    async def _evict(self, evicted: dict[int, datetime]) -> None:
        for socket in list(self.sockets) if evicted else []:
            if (when := evicted.get(socket.user_id or 0)) and socket.identified_at < when:
                await socket.evict()


@cache
def running_hub() -> Hub:
    """The process's one hub. Call it from the event loop."""
    hub = Hub()
    hub.start()
    return hub
