"""What the lobby shows: the tables that their hosts have listed, and how many people are about."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Final

from django.db.models import Q

from accounts.models import User
from game.common import news
from game.features.lobby import quick_games
from game.models import Block, Seat, SiteSettings, Table
from game.services import presence
from game.services.feeds import Feed, Reader
from game.web.open_tables import OpenTable, OpenTables

MOST_SHOWN: Final = 30


@dataclass(frozen=True)
class Lobby:
    games: tuple[OpenTable, ...]
    about: int  # other people who are on the site
    waiting: int  # for a quick game, and able to meet this user


class LobbyFeed(Feed[str]):
    templates = ("lobby/about.html", "lobby/tables.html")

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        """Raises RefusedError if the lobby is closed."""
        super().__init__(name, user_ids)
        SiteSettings.current().check_lobby()
        rooms = presence.who_is_where()
        bots = User.objects.filter(is_bot=True, pk__in=(online := presence.online()))
        self._people = online.difference(bots.values_list("pk", flat=True))
        queue = Seat.objects.filter(table__in=quick_games.unfinished().filter(dealt_at=None))
        self._searching = {
            user
            for table, user in queue.values_list("table", "user")
            if user in rooms.get(table, ())
        }
        listed = Table.objects.filter(kind="listed", finished_at=None, listed=True)
        seats = Seat.objects.filter(table__in=listed, left=False, user__isnull=False)
        # A live table that its players have all closed is no use to anyone.
        attended = {
            table
            for table, user, days in seats.values_list("table", "user", "table__days")
            if days or user in rooms.get(table, ())
        }
        shown = listed.filter(pk__in=attended).order_by("-status", "-pk")
        # With some to spare, for a reader who is kept apart from the players at some.
        self._tables = OpenTables(shown.prefetch_related("seats")[: 2 * MOST_SHOWN])
        self._apart: defaultdict[int | None, set[int]] = defaultdict(set)
        blocks = Block.objects.filter(Q(user__in=user_ids) | Q(other__in=user_ids))
        for user, other in blocks.values_list("user", "other"):
            self._apart[user].add(other)
            self._apart[other].add(user)

    def seen_by(self, user_id: int | None) -> Lobby:
        apart = self._apart[user_id]
        games = (
            game
            for game in self._tables.seen_by(user_id)
            if not apart or apart.isdisjoint(seat.user_id for seat in game.table.seats.all())
        )
        about = len(self._people) - (user_id in self._people)
        return Lobby(tuple(games)[:MOST_SHOWN], about, len(self._searching - apart - {user_id}))

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        return {"lobby": self.seen_by(reader.user_id)}

    def topics(self, reader: Reader) -> Iterable[str]:
        return news.LOBBY, news.ONLINE
