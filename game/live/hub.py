"""The tables that this process serves."""

import asyncio
import logging
from datetime import datetime
from functools import cache
from itertools import count
from typing import Final

from django.db import Error as DatabaseError

from accounts.models import Eviction
from game.live import reading
from game.live.company import NoticeFrame
from game.live.database import Database
from game.live.news import News
from game.live.roster import Roster
from game.live.table import LiveTable
from game.live.tasks import spawn
from game.models import SiteSettings

logger = logging.getLogger(__name__)

SWEEP_SECONDS: Final = 2.0
SWEEPS_PER_ROSTER: Final = 2


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.database = Database()
        self.roster = Roster(self._on_presence)
        self.notice = NoticeFrame(None, "")
        self._tables: dict[int, LiveTable] = {}
        self._news = News(self._tables, self.roster, self._on_news)

    def start(self) -> None:
        self._news.start()
        spawn(self._resume_computers())
        spawn(self._sweep_forever())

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

    def _on_news(self, table_id: int, version: int, revision: int) -> None:
        table = self._tables.get(table_id)
        if table and table.is_behind(version, revision):
            spawn(table.hear(version, revision))

    def _on_presence(self, table_id: int) -> None:
        self._news.wake()
        if table := self._tables.get(table_id):
            spawn(table.tell_asides())

    async def _resume_computers(self) -> None:
        for code in await self.database.read(reading.waiting_on_a_computer):
            await self.refresh(code)

    async def _sweep_forever(self) -> None:
        for sweeps in count(1):
            await asyncio.sleep(SWEEP_SECONDS)
            self._expire()
            if sweeps % SWEEPS_PER_ROSTER == 0:
                self._news.report_whole_roster()
            try:
                await self._catch_up()
            except DatabaseError as error:
                logger.warning("The database can't be reached: %s", type(error).__name__)

    def _expire(self) -> None:
        self.roster.forget_the_silent()
        for table_id, table in list(self._tables.items()):
            if table.is_idle:
                del self._tables[table_id]
                self._news.wake()
            elif table.audience.believes_inspected:
                spawn(table.tell_asides())

    async def _catch_up(self) -> None:
        """On any news that was lost, and on what is never sent as news."""
        await self._post((await self.database.read(SiteSettings.current)).notice)
        if self._tables:
            await self._evict(await self.database.read(Eviction.recent))
            for news in await self.database.read(reading.versions, list(self._tables)):
                self._on_news(*news)

    async def _post(self, text: str) -> None:
        if text != self.notice.text:
            self.notice = NoticeFrame(None, text)
            for viewer in [v for table in self._tables.values() for v in table.audience]:
                await viewer.deliver(self.notice)

    async def _evict(self, evicted: dict[int, datetime]) -> None:
        tables = list(self._tables.values()) if evicted else []
        for viewer in (viewer for table in tables for viewer in table.audience):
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
