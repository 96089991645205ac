"""What the lobby shows: the tables that their hosts have listed, and how many people are about."""

from dataclasses import dataclass
from typing import Final

from accounts.models import User
from game.features.lobby import quick_games
from game.models import Block, Seat, Table
from game.services.presence import who_is_where

MOST_SHOWN: Final = 30


@dataclass(frozen=True)
class Lobby:
    tables: list[Table]
    about: int  # other people who have a table open, of any kind
    waiting: int  # for a quick game, and able to meet this user


def look(user_id: int | None) -> Lobby:
    rooms, apart = who_is_where(), Block.apart_from(user_id or 0)
    listed = Table.objects.filter(kind="listed", finished_at=None, listed=True)
    seats = Seat.objects.filter(table__in=listed, left=False).exclude(user=None)
    # A live table that its players have all closed is no use to anyone.
    attended = {
        table
        for table, user, days in seats.values_list("table", "user", "table__days")
        if days or user in rooms.get(table, ())
    }
    shown = listed.filter(pk__in=attended).exclude(seats__user__in=apart).order_by("-status", "-pk")
    queue = Seat.objects.filter(table__in=quick_games.unfinished().filter(dealt_at=None))
    others = set[int]().union(*rooms.values()) - {user_id}
    waiting = others.intersection(queue.values_list("user", flat=True)) - apart
    bots = User.objects.filter(is_bot=True, pk__in=others).count()
    return Lobby(
        list(shown.prefetch_related("seats")[:MOST_SHOWN]), len(others) - bots, len(waiting)
    )
