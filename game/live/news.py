"""Tells other processes what has changed. News may be lost: the database is the truth."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

import msgspec
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from msgspec import Struct

from game import metrics
from game.live.entries import Row
from game.live.roster import SILENCE_SECONDS, Report, Roster
from game.live.tasks import spawn

RETRY_SECONDS: Final = 1.0
MOST_UNSENT: Final = 1000


class Headline(Struct, frozen=True):
    """How far a table has got."""

    table: int
    version: int
    revision: int
    # A play that has been committed, so that the hearer need not read it. Never a deal.
    play: Row | None = None


def every_process(installation: str) -> str:
    return f"everyone.{installation}"


class News:
    """One channel for the whole process. Only background tasks wait for Redis, never a move."""

    def __init__(
        self, served: Collection[int], roster: Roster, on_news: Callable[[Headline], None]
    ) -> None:
        self._served = served
        self._roster = roster
        self._on_news = on_news
        self._followed: set[int] = set()
        self._unsent: deque[Headline] = deque(maxlen=MOST_UNSENT)
        self._whole_roster_due = False
        self._work = asyncio.Event()
        self._layer: BaseChannelLayer | None = get_channel_layer()

    def start(self) -> None:
        if self._layer:
            spawn(self._run(self._layer))

    def wake(self) -> None:
        """The tables that the process serves have changed, or the people at them."""
        if self._layer:
            self._work.set()
        else:
            self._roster.report(whole=False)

    def report_whole_roster(self) -> None:
        self._whole_roster_due = True
        self.wake()

    def publish(self, headline: Headline) -> None:
        if self._layer:
            self._unsent.append(headline)
            self._work.set()

    async def _run(self, layer: BaseChannelLayer) -> None:
        """Starts afresh after any failure, since the client can trip over its own reconnecting."""
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(every_process(settings.INSTALLATION), channel)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._listen(layer, channel))
                    both.create_task(self._speak(layer, channel))
            except* Exception as errors:
                metrics.REDIS.failed(errors.exceptions[0])
            with suppress(Exception):
                await layer.flush()
            self._followed.clear()
            self._unsent.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _speak(self, layer: BaseChannelLayer, channel: str) -> None:
        self.report_whole_roster()
        while True:
            await self._work.wait()
            self._work.clear()
            await self._follow(layer, channel)
            await self._send(layer)

    async def _follow(self, layer: BaseChannelLayer, channel: str) -> None:
        for table_id in self._followed.symmetric_difference(self._served):
            if table_id in self._followed:
                await layer.group_discard(_group(table_id), channel)
            else:
                await layer.group_add(_group(table_id), channel)
            self._followed ^= {table_id}

    async def _send(self, layer: BaseChannelLayer) -> None:
        for _ in range(len(self._unsent)):
            headline = self._unsent.popleft()
            await layer.group_send(_group(headline.table), msgspec.to_builtins(headline))
        whole, self._whole_roster_due = self._whole_roster_due, False
        if report := self._roster.report(whole):
            await layer.group_send(
                every_process(settings.INSTALLATION), msgspec.to_builtins(report)
            )

    async def _listen(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            # A process hears its own roster, so silence means that it has stopped hearing.
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await layer.receive(channel)
            metrics.REDIS.worked()
            if "table" in message:
                self._on_news(msgspec.convert(message, Headline))
            elif self._roster.hear(msgspec.convert(message, Report)):
                self.report_whole_roster()


def _group(table_id: int) -> str:
    return f"table.{table_id}"
