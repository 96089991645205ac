"""Tells open pages that something which they show has changed.

A topic names what has changed, and carries no data: a page's feed reads the database again.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Final

from django.db import transaction

EVERYTHING: Final = "everything"
RESTORED: Final = "restored"  # a backup has replaced the users, so every socket must connect again
SHARING: Final = "sharing"  # who can reach the site
LOBBY: Final = "lobby"
TABLES: Final = "tables"  # any table has opened, been dealt, ended or changed its players
ONLINE: Final = "online"  # anyone has come or gone

# `live/hub.py` sets it, once there are sockets. Any thread may call it.
listener: Callable[[Collection[str]], None] | None = None


def announce(*topics: str) -> None:
    """Once the caller's transaction, if any, is committed."""
    if listener and topics:
        transaction.on_commit(partial(listener, topics))


def table(table_id: int) -> str:
    return f"table {table_id}"


def plays(table_id: int) -> str:
    """A play in the middle of a turn, which only what shows the table's cards needs to follow."""
    return f"plays {table_id}"


def user(user_id: int | None) -> str:
    """Which tables and clubs the user is in."""
    return f"user {user_id}"


def seen_by(user_id: int | None) -> str:
    """Which chat and results the user has seen."""
    return f"seen {user_id}"


def presence(user_id: int) -> str:
    return f"presence {user_id}"


def club(club_id: int) -> str:
    """Its name, link, rules, members, standings and tournaments."""
    return f"club {club_id}"


def club_games(club_id: int) -> str:
    return f"club games {club_id}"


def club_chat(club_id: int) -> str:
    return f"club chat {club_id}"
