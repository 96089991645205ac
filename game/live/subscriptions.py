"""Keeps the feeds of this process's open pages current, by rendering them when there is news."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Final, Protocol

from django.db import close_old_connections

from game.common import failures, news
from game.live.page_queue import PAGES
from game.live.presence import Presence
from game.live.tasks import spawn
from game.protocol.frames import Frame, PartsFrame
from game.services import feeds
from game.services.feeds import Reader, Rendering

# After a rendering, a feed rests for at least this long, and for longer if it is a costly one.
LEAST_REST_SECONDS: Final = 0.15
RETRY_SECONDS: Final = 2.0
# Even with no news: for "5 minutes ago", and for what a command such as `restore` has changed.
REFRESH_SECONDS: Final = 120.0
_THREADS: Final = ThreadPoolExecutor(4, "feeds")


class Page(Protocol):
    address: str

    async def deliver(self, frame: Frame) -> None: ...


@dataclass(eq=False, slots=True)
class _Subscription:
    page: Page
    feed: str
    reader: Reader
    topics: frozenset[str] = frozenset()
    room: str | None = None
    sent: int | None = None  # the hash of the last rendering
    rendered_at: float = field(default_factory=time.monotonic)


class Subscriptions:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._by_page: dict[Page, dict[str, _Subscription]] = {}
        self._by_topic: defaultdict[str, set[_Subscription]] = defaultdict(set)
        # By feed. One that is listed has a task, which is rendering it or resting.
        self._stale: dict[str, set[_Subscription]] = {}
        # By feed, the news that has come during its rendering, which may or may not be in it.
        self._heard_meanwhile: dict[str, set[str]] = {}

    def subscribe(self, page: Page, reader: Reader, wanted: Collection[str]) -> None:
        """These become the page's feeds. It is sent each new one as it now stands."""
        own = self._by_page.setdefault(page, {})
        for feed in own.keys() - wanted:
            self._follow(own.pop(feed), Rendering(None))
        for feed in wanted:
            if feed not in own:
                own[feed] = _Subscription(page, feed, reader)
                self._mark_stale(own[feed])

    def remove(self, page: Page) -> None:
        for subscription in self._by_page.pop(page, {}).values():
            self._follow(subscription, Rendering(None))

    def hear(self, topics: Collection[str]) -> None:
        for heard in self._heard_meanwhile.values():
            heard.update(topics)
        if news.EVERYTHING in topics:
            self.refresh_older_than(0)
        for topic in topics:
            for subscription in self._by_topic.get(topic, ()):
                self._mark_stale(subscription)

    def refresh_older_than(self, seconds: float) -> None:
        old = time.monotonic() - seconds
        for own in self._by_page.values():
            for subscription in own.values():
                if subscription.rendered_at <= old:
                    self._mark_stale(subscription)

    def _mark_stale(self, subscription: _Subscription) -> None:
        if subscription.feed not in self._stale:
            self._stale[subscription.feed] = set()
            spawn(self._keep_current(subscription.feed))
        self._stale[subscription.feed].add(subscription)

    def _is_open(self, subscription: _Subscription) -> bool:
        return self._by_page.get(subscription.page, {}).get(subscription.feed) is subscription

    async def _keep_current(self, feed: str) -> None:
        while stale := set(filter(self._is_open, self._stale[feed])):
            self._stale[feed], rest = set(), None
            with failures.surviving(f"Updating the pages' {feed.partition('/')[0]}"):
                rest = await self._refresh(feed, stale)
            if rest is None:
                self._stale[feed] |= stale
            await asyncio.sleep(rest or RETRY_SECONDS)
        del self._stale[feed]

    async def _refresh(self, feed: str, stale: Collection[_Subscription]) -> float:
        """Returns how long to rest."""
        addresses = {each.page.address for each in stale}
        # One visitor's feeds wait in their own line, so that nobody can hold up everyone's.
        async with PAGES.turn(addresses.pop() if len(addresses) == 1 else "", feed):
            if not any(map(self._is_open, stale)):
                return LEAST_REST_SECONDS
            heard = self._heard_meanwhile[feed] = set()
            try:
                rendered, cost = await asyncio.get_running_loop().run_in_executor(
                    _THREADS, _render, feed, [each.reader for each in stale]
                )
            finally:
                del self._heard_meanwhile[feed]
        for subscription in filter(self._is_open, stale):
            rendering = rendered[subscription.reader]
            self._follow(subscription, rendering)
            if not heard.isdisjoint(rendering.topics):
                self._mark_stale(subscription)
            if subscription.sent != hash(rendering.html):
                subscription.sent = hash(rendering.html)
                await subscription.page.deliver(PartsFrame(None, rendering.html))
        return max(LEAST_REST_SECONDS, feeds.rest_after(feed, cost))

    def _follow(self, subscription: _Subscription, rendering: Rendering) -> None:
        """Has it listen for that rendering's topics, and be present in its room."""
        for topic in subscription.topics - rendering.topics:
            self._by_topic[topic].remove(subscription)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        for topic in rendering.topics - subscription.topics:
            self._by_topic[topic].add(subscription)
        rooms = (subscription.room, -1), (rendering.room, +1)
        subscription.topics, subscription.rendered_at = rendering.topics, time.monotonic()
        if subscription.room != rendering.room and (user_id := subscription.reader.user_id):
            subscription.room = rendering.room
            for room, change in rooms:
                if room:
                    self._presence.count(room, user_id, change)


def _render(feed: str, readers: list[Reader]) -> tuple[dict[Reader, Rendering], float]:
    """Also returns the CPU time that it took."""
    began = time.thread_time()
    try:
        return feeds.render(feed, readers), time.thread_time() - began
    finally:
        close_old_connections()
