"""The figures, the latest results and the chart on the admin's first page."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Final

from django.db.models import Count
from django.utils import timezone

from game.admin.staff_feed import StaffFeed
from game.common import news
from game.models import Round, Seat, Table, named_seats
from game.services import presence
from game.services.feeds import Reader

MOST_RESULTS_SHOWN: Final = 8
DAYS: Final = 30
# In the units of the chart's viewBox.
BAR_STEP, BAR_ROOM, BASELINE = 20, 110, 130


@dataclass(frozen=True)
class Result:
    round: Round
    winners: list[tuple[str, Seat]]
    others: list[str]


@dataclass(frozen=True)
class Now:
    in_play: int
    waiting: int
    resting: int


@dataclass(frozen=True)
class Bar:
    day: date
    games: int
    x: int
    y: int
    height: int


class NowFeed(StaffFeed[str]):
    templates = ("admin/now.html", "admin/results.html")
    most_of_a_core = 0.005

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        if self.allowed:
            self.shared = {"now": now(), "results": latest_results()}
            self._online = presence.online()

    def for_staff(self, reader: Reader) -> dict[str, Hashable]:
        return {"others_online": len(self._online - {reader.user_id})}

    def topics(self, reader: Reader) -> Iterable[str]:
        return news.TABLES, news.ONLINE


def now() -> Now:
    attended = Table.objects.filter(pk__in=_tables_with_a_player())
    counts = dict(attended.values_list("status").annotate(Count("pk")))
    in_play = counts.get(Table.Status.PLAYING, 0)
    return Now(
        in_play=in_play,
        waiting=counts.get(Table.Status.WAITING, 0),
        resting=Table.objects.filter(status=Table.Status.PLAYING).count() - in_play,
    )


def latest_results() -> list[Result]:
    """Of rounds, since each has a replay, and a match may go on for days."""
    ended = Round.objects.filter(finished_at__isnull=False).order_by("-finished_at")
    results = []
    for each in ended.select_related("table").prefetch_related("table__seats")[:MOST_RESULTS_SHOWN]:
        seats = named_seats(each.table)
        winners = [(name, seat) for name, seat in seats if seat.number in each.winning_seats]
        others = [name for name, seat in seats if seat.number not in each.winning_seats]
        results.append(Result(each, winners, others))
    return results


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


def _tables_with_a_player() -> set[int]:
    """Those that someone has open who has a seat there. Someone watching is no player."""
    rooms = presence.who_is_where()
    seats = Seat.objects.filter(table__in=list(rooms), left=False).order_by()
    return {table for table, user in seats.values_list("table", "user") if user in rooms[table]}
