"""Tells other processes, through Redis, what has changed. An update may be lost: the database is
the truth, and `hub.py` polls it too."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Collection
from itertools import count
from typing import Any, Final

import msgspec
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import BaseChannelLayer, channel_layers
from django.conf import settings
from msgspec import Struct

from game.common import metrics, news
from game.live.presence import SILENCE_SECONDS, Presence, Report
from game.live.tasks import spawn
from game.table.entries import Row

RETRY_SECONDS: Final = 1.0
MOST_UNSENT: Final = 1000
# Topics wait this long for others, so that a busy process sends few messages to every other.
GATHER_NEWS_SECONDS: Final = 0.15


class TableUpdate(Struct, frozen=True):
    """A table's latest version and revision."""

    table: int
    version: int
    revision: int
    # A play that has been committed, so that the receiver need not read it. Never a deal.
    play: Row | None = None


class News(Struct, frozen=True):
    """Topics for pages. Each process numbers its own, so that the others notice if one is lost."""

    sender: str
    number: int
    topics: list[str]


def all_processes_group(installation: str) -> str:
    return f"everyone.{installation}"


class TablePubSub:
    """One channel for the whole process. Only background tasks wait for Redis, never a move."""

    def __init__(
        self,
        served: Collection[int],
        presence: Presence,
        on_update: Callable[[TableUpdate], None],
        on_news: Callable[[Collection[str]], None],
    ) -> None:
        self._served = served
        self._presence = presence
        self._on_update, self._on_news = on_update, on_news
        self._name, self._numbers = secrets.token_hex(8), count()
        self._unsent_topics: set[str] = set()
        self._last_numbers: dict[str, int] = {}  # by sender
        self._subscribed: set[int] = set()
        self._unsent: deque[TableUpdate] = deque(maxlen=MOST_UNSENT)
        self._all_presence_due = self._is_news_due = False
        self._work = asyncio.Event()
        self._has_others = bool(settings.CHANNEL_LAYERS)

    def start(self) -> None:
        if self._has_others:
            spawn(self._run())

    def wake(self) -> None:
        """Update subscriptions and send presence, after the open tables or their people change."""
        if self._has_others:
            self._work.set()
        else:
            self._presence.report(whole=False)

    def report_all_presence(self) -> None:
        self._all_presence_due = True
        self.wake()

    def publish(self, update: TableUpdate) -> None:
        if self._has_others:
            self._unsent.append(update)
            self._work.set()

    def publish_news(self, topics: Collection[str]) -> None:
        if self._has_others:
            if not self._unsent_topics:
                asyncio.get_running_loop().call_later(GATHER_NEWS_SECONDS, self._news_is_due)
            self._unsent_topics.update(topics)

    def _news_is_due(self) -> None:
        self._is_news_due = True
        self._work.set()

    async def _run(self) -> None:
        """Starts with a new layer after any failure, since the Redis client's own reconnecting can
        fail. The client runs only in other tasks: it times out by cancelling the task that it is
        in, and a stray or a lost cancellation must not end or hold up this one."""
        while True:
            layer = channel_layers.make_backend(DEFAULT_CHANNEL_LAYER)
            joining = asyncio.create_task(_join_the_others(layer))
            tasks: list[asyncio.Task[Any]] = [joining]
            try:
                await asyncio.wait(tasks, timeout=SILENCE_SECONDS)
                if joining.done() and not joining.cancelled() and not joining.exception():
                    loops = self._receive_forever, self._send_forever
                    tasks = [asyncio.create_task(each(layer, joining.result())) for each in loops]
                    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                ended = (each for each in tasks if each.done() and not each.cancelled())
                errors = (each.exception() for each in ended)
                metrics.REDIS.failed(next(errors, None) or TimeoutError("It did not answer."))
            finally:
                spawn(_close(layer, tasks))
            await asyncio.sleep(RETRY_SECONDS)
            self._subscribed.clear()
            self._unsent.clear()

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
        everyone = all_processes_group(settings.INSTALLATION)
        if report := self._presence.report(whole):
            await layer.group_send(everyone, msgspec.to_builtins(report))
        # Now and then even with no topics, so that the loss of the last is noticed too.
        if whole or self._is_news_due:
            message = News(self._name, next(self._numbers), list(self._unsent_topics))
            self._unsent_topics, self._is_news_due = set(), False
            await layer.group_send(everyone, msgspec.to_builtins(message))

    async def _receive_forever(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            # A process hears its own presence, so silence means that it has stopped hearing.
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await layer.receive(channel)
            metrics.REDIS.worked()
            if "table" in message:
                self._on_update(msgspec.convert(message, TableUpdate))
            elif "topics" in message:
                self._receive_news(msgspec.convert(message, News))
            elif self._presence.receive(msgspec.convert(message, Report)):
                self.report_all_presence()

    def _receive_news(self, message: News) -> None:
        """A new sender counts as a loss too: it may replace one that died with news unsent."""
        if message.sender != self._name:
            is_next = self._last_numbers.get(message.sender) == message.number - 1
            self._last_numbers[message.sender] = message.number
            self._on_news(message.topics if is_next else [news.EVERYTHING])


async def _join_the_others(layer: BaseChannelLayer) -> str:
    """Returns this process's channel."""
    channel: str = await layer.new_channel()
    await layer.group_add(all_processes_group(settings.INSTALLATION), channel)
    return channel


async def _close(layer: BaseChannelLayer, tasks: list[asyncio.Task[Any]]) -> None:
    await asyncio.gather(*map(_cancel, tasks))
    flushing = asyncio.create_task(layer.flush())
    await asyncio.wait([flushing], timeout=RETRY_SECONDS)
    await _cancel(flushing)


async def _cancel(task: asyncio.Task[Any]) -> None:
    """Until it ends. The Redis client swallows a cancellation that comes with its own timeout."""
    while task.cancel():
        await asyncio.wait([task], timeout=RETRY_SECONDS / 4)
    await asyncio.gather(task, return_exceptions=True)


def _group(table_id: int) -> str:
    return f"table.{table_id}"
