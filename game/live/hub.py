"""The tables that this process serves."""

import asyncio
import logging
from functools import cache
from typing import Final

from django.db import Error as DatabaseError

from game.live import reading
from game.live.database import Database
from game.live.news import News
from game.live.table import LiveTable
from game.live.tasks import spawn

logger = logging.getLogger(__name__)

SWEEP_SECONDS: Final = 2.0


class Hub:
    def __init__(self) -> None:
        self._tables: dict[int, LiveTable] = {}
        self._database = Database()
        self._news = News(self._tables, self._on_news)

    def start(self) -> None:
        self._news.start()
        spawn(self._resume_computers())
        spawn(self._sweep_forever())

    async def find(self, code: str) -> LiveTable | None:
        identity = await self._database.read(reading.identity, code)
        if identity is None:
            return None
        if identity.id not in self._tables:
            self._tables[identity.id] = LiveTable(identity, self._database, self._news)
            self._news.tables_changed()
        return self._tables[identity.id]

    def _on_news(self, table_id: int, version: int) -> None:
        table = self._tables.get(table_id)
        if table and version > table.state.version:
            spawn(table.refresh(version))

    async def _resume_computers(self) -> None:
        for code in await self._database.read(reading.waiting_on_a_computer):
            if table := await self.find(code):
                await table.refresh()

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                await self._sweep()
            except DatabaseError as error:
                logger.warning("The database can't be reached: %s", type(error).__name__)

    async def _sweep(self) -> None:
        """Drop idle tables, and catch the others up on any news that was lost."""
        for table_id in [table_id for table_id, table in self._tables.items() if table.is_idle]:
            del self._tables[table_id]
            self._news.tables_changed()
        if self._tables:
            versions = await self._database.read(reading.versions, list(self._tables))
            for table_id, version in versions.items():
                self._on_news(table_id, version)


@cache
def running_hub() -> Hub:
    """The process's one hub. Call it from the event loop."""
    hub = Hub()
    hub.start()
    return hub
