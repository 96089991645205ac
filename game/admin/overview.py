"""The figures on the admin's first page."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Final

from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from game.common import news
from game.common.errors import require
from game.common.messages import msg
from game.models import Seat, Table, named_seats
from game.services import presence
from game.services.feeds import Feed, Reader

MOST_TABLES_SHOWN: Final = 20
DAYS: Final = 30
# In the units of the chart's viewBox.
BAR_STEP, BAR_ROOM, BASELINE = 20, 110, 130


@dataclass(frozen=True)
class OpenTable:
    table: Table
    players: list[tuple[str, bool]]  # each name, and whether its owner is away


@dataclass(frozen=True)
class Now:
    in_play: int
    waiting: int
    resting: int
    tables: list[OpenTable]


@dataclass(frozen=True)
class Bar:
    day: date
    games: int
    x: int
    y: int
    height: int


class NowFeed(Feed[str]):
    templates = ("admin/now.html",)

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        staff = User.objects.filter(pk__in=user_ids, is_staff=True)
        self._allowed = {user.pk for user in staff if user.has_perm("game.view_table")}
        self.shared = {"now": now()} if self._allowed else {}
        self._online = presence.online()

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        require(reader.user_id in self._allowed, msg("There is no page at this address."))
        return {"others_online": len(self._online - {reader.user_id})}

    def topics(self, reader: Reader) -> Iterable[str]:
        return news.TABLES, news.ONLINE


def now() -> Now:
    rooms = _players_present()
    unfinished = Table.objects.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING])
    attended = unfinished.filter(pk__in=list(rooms))
    counts = dict(attended.values_list("status").annotate(Count("pk")))
    in_play = counts.get(Table.Status.PLAYING, 0)
    newest = attended.order_by("-pk").prefetch_related("seats")[:MOST_TABLES_SHOWN]
    return Now(
        in_play=in_play,
        waiting=counts.get(Table.Status.WAITING, 0),
        resting=unfinished.filter(status=Table.Status.PLAYING).count() - in_play,
        tables=[OpenTable(table, _players(table, rooms[table.pk])) for table in newest],
    )


def games_per_day() -> list[Bar]:
    """Matches by the day, in the admin's time zone, of their first deal."""
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    # A query for each day, on the index. SQLite's TruncDate would call Python for every row.
    counts = {day: Table.objects.filter(dealt_at__range=_span(day)).count() for day in days}
    most = max(1, *counts.values())
    bars = []
    for number, each in enumerate(days):
        games = counts[each]
        height = -(-games * BAR_ROOM // most)
        bars.append(Bar(each, games, number * BAR_STEP, BASELINE - height, height))
    return bars


def _span(day: date) -> tuple[datetime, datetime]:
    zone = timezone.get_current_timezone()
    return datetime.combine(day, time.min, zone), datetime.combine(day, time.max, zone)


def _players_present() -> dict[int, set[int]]:
    """By table, the users who have it open and a seat at it. Someone watching is no player."""
    rooms, present = presence.who_is_where(), defaultdict(set)
    seats = Seat.objects.filter(table__in=list(rooms), left=False).order_by()
    for table_id, user_id in seats.values_list("table", "user"):
        if user_id in rooms[table_id]:
            present[table_id].add(user_id)
    return present


def _players(table: Table, present: set[int]) -> list[tuple[str, bool]]:
    return [(name, seat.owner_id not in (None, *present)) for name, seat in named_seats(table)]
