"""Who is where on the site, for pages and jobs. Call these from any thread but the event loop's."""

from collections.abc import Callable, Collection, Mapping

from game.common import metrics

# Gives the users in one room, or in every room. A room is a table's id, or a page's name.
# `live/hub.py` sets it, once there are sockets.
source: Callable[[int | str | None], Mapping[int | str, Collection[int]]] | None = None


def online() -> set[int]:
    """The users who have any page of the site open."""
    return set[int]().union(*source(None).values()) if source else set()


def who_is_where() -> dict[int, Collection[int]]:
    """The users who have each table open, by its id."""
    rooms = source(None) if source else {}
    return {room: users for room, users in rooms.items() if isinstance(room, int)}


def users_at(room: int | str) -> set[int]:
    return set(source(room).get(room, ())) if source else set()


def is_complete() -> bool:
    """Without Redis, people on other processes seem to be away, and must not be judged so."""
    return not metrics.REDIS.is_failing
