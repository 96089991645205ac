"""Who has which table open, for pages and jobs. Call these from any thread but the event loop's."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from game.common import metrics

Rooms: TypeAlias = Mapping[int, Collection[int]]  # user ids, by table id

# Given a table's id, or None for every table. `live/hub.py` sets it, once there are sockets.
source: Callable[[int | None], Rooms] | None = None


def who_is_where() -> Rooms:
    return source(None) if source else {}


def users_at(table_id: int) -> set[int]:
    return set(source(table_id).get(table_id, ())) if source else set()


def is_complete() -> bool:
    """Without Redis, people on other processes seem to be away, and must not be judged so."""
    return not metrics.REDIS.is_failing
