"""What happens at a table outside its log: chat, requests for seats, and inspections."""

from datetime import datetime, timedelta

from msgspec import Struct

from game.table.entries import LONG_AGO


def nudge_gap(days: int | None) -> timedelta:
    """The least time between two nudges that reach someone's phone from one table."""
    return timedelta(hours=6) if days else timedelta(minutes=2)


class Line(Struct, frozen=True):
    """Something said in the chat, or a nudge."""

    id: int
    author: int
    name: str
    text: str
    nudged: int | None
    at: datetime


class Request(Struct, frozen=True):
    """Someone without a seat asks for one that is not free."""

    id: int
    user_id: int
    name: str
    seat_id: int  # not its number, which changes when seats are swapped or dropped
    asked_at: datetime
    declined: bool
    lapsed: bool = False  # declined because the seat changed hands


class Activity(Struct, frozen=True):
    """A change to any of it raises the table's revision, not its version."""

    revision: int = 0
    chat: tuple[Line, ...] = ()
    requests: tuple[Request, ...] = ()
    inspected_until: datetime = LONG_AGO
    inspectors: tuple[int | None, ...] = ()  # the admins who have seen all hands
