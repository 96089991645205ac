"""Tells other processes that a table has changed. News may be lost: the log is the truth."""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import Final

from channels.layers import BaseChannelLayer, get_channel_layer
from redis import RedisError

from game.live.tasks import spawn

logger = logging.getLogger(__name__)

RETRY_SECONDS: Final = 1.0


class News:
    """One channel for the whole process. Only background tasks wait for Redis, never a move."""

    def __init__(self, served: Collection[int], on_news: Callable[[int, int], None]) -> None:
        self._served = served
        self._on_news = on_news
        self._followed: set[int] = set()
        self._unsent: dict[int, int] = {}
        self._work = asyncio.Event()
        self._layer: BaseChannelLayer | None = get_channel_layer()

    def start(self) -> None:
        if self._layer:
            spawn(self._run(self._layer))

    def tables_changed(self) -> None:
        """The process has begun or stopped serving a table."""
        self._work.set()

    def publish(self, table_id: int, version: int) -> None:
        if self._layer:
            self._unsent[table_id] = version
            self._work.set()

    async def _run(self, layer: BaseChannelLayer) -> None:
        channel = None
        while True:
            await self._work.wait()
            self._work.clear()
            try:
                if channel is None:
                    channel = await layer.new_channel()
                    spawn(self._listen(layer, channel))
                await self._follow(layer, channel)
                await self._send(layer)
            except (RedisError, OSError) as error:
                logger.warning("Redis can't be reached, so news travels slowly: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
                self._work.set()

    async def _follow(self, layer: BaseChannelLayer, channel: str) -> None:
        for table_id in self._followed.symmetric_difference(self._served):
            if table_id in self._followed:
                await layer.group_discard(_group(table_id), channel)
            else:
                await layer.group_add(_group(table_id), channel)
            self._followed ^= {table_id}

    async def _send(self, layer: BaseChannelLayer) -> None:
        unsent, self._unsent = self._unsent, {}
        for table_id, version in unsent.items():
            await layer.group_send(_group(table_id), {"table": table_id, "version": version})

    async def _listen(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            self._on_news(message["table"], message["version"])


def _group(table_id: int) -> str:
    return f"table.{table_id}"
