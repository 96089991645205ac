"""The tables that this process serves."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Final

from django.db import Error as DatabaseError

from accounts.models import Eviction
from game import metrics
from game.live import reading
from game.live.audience import Viewer
from game.live.company import NoticeFrame
from game.live.database import Database
from game.live.news import Headline, News
from game.live.roster import Roster
from game.live.table import LiveTable
from game.live.tasks import spawn
from game.models import SiteSettings

ARRIVALS_AT_ONCE: Final = 32
SWEEP_SECONDS: Final = 2.0
ROSTER_SECONDS: Final = 4.0


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.database = Database()
        # Limits how many are being identified, so that in a rush those already let in do not wait
        # behind everyone else for their table. Never hold it while waiting for a table.
        self.door = asyncio.Semaphore(ARRIVALS_AT_ONCE)
        self.roster = Roster(self._on_presence)
        self.notice = NoticeFrame(None, "")
        self.viewers: set[Viewer] = set()  # at tables, lessons and puzzles
        self._tables: dict[int, LiveTable] = {}
        self._news = News(self._tables, self.roster, self._on_news)

    def start(self) -> None:
        self._news.start()
        spawn(self._resume_computers())
        spawn(self._sweep_forever())
        spawn(self._report_forever())
        metrics.TABLES.set_function(self._tables.__len__)

    async def find(self, code: str) -> LiveTable | None:
        identity = await self.database.read(reading.identity, code)
        if identity is None:
            return None
        if identity.id not in self._tables:
            self._tables[identity.id] = LiveTable(identity, self.database, self._news, self.roster)
            self._news.wake()
        return self._tables[identity.id]

    async def refresh(self, code: str) -> None:
        if table := await self.find(code):
            await table.refresh()

    def _on_news(self, news: Headline) -> None:
        table = self._tables.get(news.table)
        if table and table.is_behind(news):
            spawn(table.hear(news))

    def _on_presence(self, table_id: int) -> None:
        self._news.wake()
        if table := self._tables.get(table_id):
            spawn(table.tell_asides())

    async def _resume_computers(self) -> None:
        for code in await self.database.read(reading.waiting_on_a_computer):
            await self.refresh(code)

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._expire()
            with suppress(DatabaseError):
                await self._catch_up()

    async def _report_forever(self) -> None:
        """Apart from the sweep, which waits on the database."""
        while True:
            await asyncio.sleep(ROSTER_SECONDS)
            self._news.report_whole_roster()

    def _expire(self) -> None:
        self.roster.forget_the_silent()
        for table_id, table in list(self._tables.items()):
            if table.is_idle:
                del self._tables[table_id]
                self._news.wake()
            elif table.asides_are_out_of_date:
                spawn(table.tell_asides())

    async def _catch_up(self) -> None:
        """On any news that was lost, and on what is never sent as news."""
        await self._post((await self.database.read(SiteSettings.current)).notice)
        if self.viewers:
            await self._evict(await self.database.read(Eviction.recent))
        if self._tables:
            await self._compare_versions(list(self._tables))

    async def _compare_versions(self, table_ids: list[int]) -> None:
        stored = await self.database.read(reading.versions, table_ids)
        for news in stored:
            self._on_news(Headline(*news))
        for gone in set(table_ids).difference(table_id for table_id, _, _ in stored):
            for viewer in self._tables.pop(gone).audience:
                await viewer.evict()
            self._news.wake()

    async def _post(self, text: str) -> None:
        if text != self.notice.text:
            self.notice = NoticeFrame(None, text)
            for viewer in list(self.viewers):
                await viewer.deliver(self.notice)

    async def _evict(self, evicted: dict[int, datetime]) -> None:
        for viewer in list(self.viewers) if evicted else []:
            if (when := evicted.get(viewer.user_id or 0)) and viewer.identified_at < when:
                await viewer.evict()


@cache
def running_hub() -> Hub:
    """The process's one hub. Call it from the event loop."""
    hub = Hub()
    hub.start()
    return hub


def hub_if_running() -> Hub | None:
    """For pages, from any thread. A management command has no hub."""
    return running_hub() if running_hub.cache_info().currsize else None
