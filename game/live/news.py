"""Tells other processes what has changed. News may be lost: the database is the truth."""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import Final

import msgspec
from channels.layers import BaseChannelLayer, get_channel_layer
from redis import RedisError

from game.live.roster import Report, Roster
from game.live.tasks import spawn

logger = logging.getLogger(__name__)

RETRY_SECONDS: Final = 1.0
EVERY_PROCESS: Final = "everyone"


class News:
    """One channel for the whole process. Only background tasks wait for Redis, never a move."""

    def __init__(
        self, served: Collection[int], roster: Roster, on_news: Callable[[int, int, int], None]
    ) -> None:
        self._served = served
        self._roster = roster
        self._on_news = on_news
        self._followed: set[int] = set()
        self._unsent: dict[int, tuple[int, int]] = {}
        self._whole_roster_due = False
        self._work = asyncio.Event()
        self._layer: BaseChannelLayer | None = get_channel_layer()

    def start(self) -> None:
        if self._layer:
            spawn(self._run(self._layer))
            self.report_whole_roster()

    def wake(self) -> None:
        """The tables that the process serves have changed, or the people at them."""
        if self._layer:
            self._work.set()
        else:
            self._roster.report(whole=False)

    def report_whole_roster(self) -> None:
        self._whole_roster_due = True
        self.wake()

    def publish(self, table_id: int, version: int, revision: int) -> None:
        if self._layer:
            self._unsent[table_id] = version, revision
            self._work.set()

    async def _run(self, layer: BaseChannelLayer) -> None:
        channel = None
        while True:
            await self._work.wait()
            self._work.clear()
            try:
                channel = channel or await self._subscribe(layer)
                await self._follow(layer, channel)
                await self._send(layer)
            except (RedisError, OSError) as error:
                logger.warning("Redis can't be reached, so news travels slowly: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
                self._work.set()

    async def _subscribe(self, layer: BaseChannelLayer) -> str:
        channel = await layer.new_channel()
        await layer.group_add(EVERY_PROCESS, channel)
        spawn(self._listen(layer, channel))
        return channel

    async def _follow(self, layer: BaseChannelLayer, channel: str) -> None:
        for table_id in self._followed.symmetric_difference(self._served):
            if table_id in self._followed:
                await layer.group_discard(_group(table_id), channel)
            else:
                await layer.group_add(_group(table_id), channel)
            self._followed ^= {table_id}

    async def _send(self, layer: BaseChannelLayer) -> None:
        unsent, self._unsent = self._unsent, {}
        for table_id, (version, revision) in unsent.items():
            message = {"table": table_id, "version": version, "revision": revision}
            await layer.group_send(_group(table_id), message)
        whole, self._whole_roster_due = self._whole_roster_due, False
        if report := self._roster.report(whole):
            await layer.group_send(EVERY_PROCESS, msgspec.to_builtins(report))

    async def _listen(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            if "table" in message:
                self._on_news(message["table"], message["version"], message["revision"])
            elif self._roster.hear(msgspec.convert(message, Report)):
                self.report_whole_roster()


def _group(table_id: int) -> str:
    return f"table.{table_id}"
