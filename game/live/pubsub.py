"""Tells other processes, through Redis, what has changed. An update may be lost: the database is
the truth, and `hub.py` polls it too."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

import msgspec
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from msgspec import Struct

from game.common import metrics
from game.live.presence import SILENCE_SECONDS, Presence, Report
from game.live.tasks import spawn
from game.table.entries import Row

RETRY_SECONDS: Final = 1.0
MOST_UNSENT: Final = 1000


class TableUpdate(Struct, frozen=True):
    """A table's latest version and revision."""

    table: int
    version: int
    revision: int
    # A play that has been committed, so that the receiver need not read it. Never a deal.
    play: Row | None = None


def all_processes_group(installation: str) -> str:
    return f"everyone.{installation}"


class TablePubSub:
    """One channel for the whole process. Only background tasks wait for Redis, never a move."""

    def __init__(
        self, served: Collection[int], presence: Presence, on_update: Callable[[TableUpdate], None]
    ) -> None:
        self._served = served
        self._presence = presence
        self._on_update = on_update
        self._subscribed: set[int] = set()
        self._unsent: deque[TableUpdate] = deque(maxlen=MOST_UNSENT)
        self._all_presence_due = False
        self._work = asyncio.Event()
        self._layer: BaseChannelLayer | None = get_channel_layer()

    def start(self) -> None:
        if self._layer:
            spawn(self._run(self._layer))

    def wake(self) -> None:
        """Update subscriptions and send presence, after the open tables or their people change."""
        if self._layer:
            self._work.set()
        else:
            self._presence.report(whole=False)

    def report_all_presence(self) -> None:
        self._all_presence_due = True
        self.wake()

    def publish(self, update: TableUpdate) -> None:
        if self._layer:
            self._unsent.append(update)
            self._work.set()

    async def _run(self, layer: BaseChannelLayer) -> None:
        """Starts afresh after any failure, since the Redis client's own reconnecting can fail."""
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(all_processes_group(settings.INSTALLATION), channel)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._receive_forever(layer, channel))
                    both.create_task(self._send_forever(layer, channel))
            except* Exception as errors:
                metrics.REDIS.failed(errors.exceptions[0])
            with suppress(Exception):
                await layer.flush()
            self._subscribed.clear()
            self._unsent.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _send_forever(self, layer: BaseChannelLayer, channel: str) -> None:
        self.report_all_presence()
        while True:
            await self._work.wait()
            self._work.clear()
            await self._subscribe(layer, channel)
            await self._send(layer)

    async def _subscribe(self, layer: BaseChannelLayer, channel: str) -> None:
        for table_id in self._subscribed.symmetric_difference(self._served):
            if table_id in self._subscribed:
                await layer.group_discard(_group(table_id), channel)
            else:
                await layer.group_add(_group(table_id), channel)
            self._subscribed ^= {table_id}

    async def _send(self, layer: BaseChannelLayer) -> None:
        for _ in range(len(self._unsent)):
            update = self._unsent.popleft()
            await layer.group_send(_group(update.table), msgspec.to_builtins(update))
        whole, self._all_presence_due = self._all_presence_due, False
        if report := self._presence.report(whole):
            await layer.group_send(
                all_processes_group(settings.INSTALLATION), msgspec.to_builtins(report)
            )

    async def _receive_forever(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            # A process hears its own presence, so silence means that it has stopped hearing.
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await layer.receive(channel)
            metrics.REDIS.worked()
            if "table" in message:
                self._on_update(msgspec.convert(message, TableUpdate))
            elif self._presence.receive(msgspec.convert(message, Report)):
                self.report_all_presence()


def _group(table_id: int) -> str:
    return f"table.{table_id}"
