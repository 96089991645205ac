"""The visitor's games on the home page, which are kept current."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Final

from django.core.paginator import Paginator
from django.utils import timezone

from game.common import news
from game.common.messages import Message, msg
from game.features.notifications.wording import result_for, time_left
from game.models import Table, named_seats, seat_labels
from game.services import own_tables
from game.services.feeds import Feed, Reader
from game.services.own_tables import OwnTable

GAMES_PER_PAGE: Final = 10
MOST_RESULTS_SHOWN: Final = 5


@dataclass(frozen=True, eq=False)
class Game:
    table: Table
    others: tuple[str, ...]
    faces: tuple[str, ...]
    is_alone: bool
    status: Message
    time_left: Message | None
    own: OwnTable


class OwnGamesFeed(Feed[str]):
    """Its name is the number of a page of them."""

    templates = ("parts/urgent_games.html", "parts/other_games.html")

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        self._tables = {user_id: own_tables.current(user_id) for user_id in user_ids}

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        if reader.user_id is None:
            return {}
        current = self._tables[reader.user_id]
        turns = own_tables.waiting_for(current)[:GAMES_PER_PAGE]
        results = [each for each in current if each.is_finished][:MOST_RESULTS_SHOWN]
        rest = [each for each in current if not each.is_finished and each not in turns]
        rest.sort(key=lambda each: not each.your_turn)
        page = Paginator(rest, GAMES_PER_PAGE).get_page(self.subject)
        groups = {"turns": turns, "results": results, "games": list(page)}
        shown = [each.id for group in groups.values() for each in group]
        stored = Table.objects.prefetch_related("seats").in_bulk(shown)
        games = {
            name: tuple(_describe(stored[t.id], t, reader.user_id) for t in group if t.id in stored)
            for name, group in groups.items()
        }
        return {"page": page, **games}

    def topics(self, reader: Reader) -> Iterable[str]:
        yield from (news.user(reader.user_id), news.seen_by(reader.user_id))
        yield from (news.table(each.id) for each in self._tables.get(reader.user_id or 0, ()))


def _describe(table: Table, own: OwnTable, user_id: int) -> Game:
    others = {
        name: seat.shown_face
        for name, seat in named_seats(table)
        if seat.owner_id != user_id or seat.shares_device
    }
    is_alone = table.policy.rests and all(s.owner_id in (None, user_id) for s in table.seats.all())
    left = time_left(table.deadline - timezone.now()) if table.days and table.deadline else None
    status = _status(table, own, user_id)
    return Game(table, tuple(others), tuple(others.values()), is_alone, status, left, own)


def _status(table: Table, own: OwnTable, user_id: int) -> Message:
    seats = list(table.seats.all())
    if table.finished_at:
        return result_for(user_id, seats)
    if all(seat.owner_id != user_id for seat in seats):
        return msg("Another device has your seat")
    if not table.is_dealt:
        return msg("Not dealt")
    if own.your_turn:
        return msg("Your turn")
    if any(seat.owner_id == user_id and seat.kind != "human" for seat in seats):
        return msg("Smart plays for you")
    if own.turn is not None and own.turn in table.waiting_for:
        return msg("{name}’s turn", name=seat_labels(seats)[own.turn])
    return msg("In play")
