"""The visitor's games on the home page, which are kept current."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Final

from django.core.paginator import Paginator
from django.utils import timezone

from game.common import news
from game.common.messages import Message, msg
from game.features.notifications.wording import result_for, time_left
from game.models import Table, named_seats, seat_labels
from game.services import own_tables, presence, small_tables
from game.services.feeds import Feed, Reader
from game.services.own_tables import OwnTable
from game.services.small_tables import SmallTable

GAMES_PER_PAGE: Final = 5
MOST_RESULTS_SHOWN: Final = 3


class Need(IntEnum):
    """Why a game needs its player, the most pressing first."""

    OTHERS_WAIT = auto()
    NEWS = auto()  # its result, or chat
    CAN_GO_ON = auto()  # but nobody is kept waiting
    NONE = auto()


@dataclass(frozen=True, eq=False)
class Game:
    table: Table
    small: SmallTable
    others: tuple[str, ...]
    faces: tuple[str, ...]
    is_alone: bool
    status: Message
    is_awaited: bool  # the next step is the player's
    need: Need
    time_left: Message | None
    own: OwnTable


class OwnGamesFeed(Feed[str]):
    """Its name is the number of a page of them."""

    templates = ("parts/urgent_game.html", "parts/other_games.html")
    most_of_a_core = 0.1

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        self._tables = {user_id: own_tables.current(user_id) for user_id in user_ids}
        self._pictures: dict[int | None, tuple[SmallTable, ...]] = {}

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        if (user_id := reader.user_id) is None:
            return {}
        tables = _in_order(self._tables[user_id], user_id)
        page = Paginator(tables, GAMES_PER_PAGE).get_page(self.subject)
        own = {each.id: each for each in page}
        stored = Table.objects.prefetch_related("seats").in_bulk(own)
        pictures = small_tables.seen_by(user_id, [stored[pk] for pk in own if pk in stored])
        self._pictures[user_id] = pictures
        games = [_describe(stored[each.id], each, own[each.id], user_id) for each in pictures]
        games.sort(key=lambda game: game.need)
        is_needed = games and games[0].need != Need.NONE and page.number == 1
        urgent = games.pop(0) if is_needed else None
        return {"page": page, "urgent": urgent, "games": tuple(games)}

    def topics(self, reader: Reader) -> Iterable[str]:
        yield from (news.user(reader.user_id), news.seen_by(reader.user_id))
        yield from (news.table(each.id) for each in self._tables.get(reader.user_id or 0, ()))
        yield from small_tables.topics(self._pictures.get(reader.user_id, ()))


def _in_order(tables: list[OwnTable], user_id: int) -> list[OwnTable]:
    """By need, as far as that can be told before the page's own few are read from their logs."""

    def likely_need(table: OwnTable) -> Need:
        if not table.is_finished and table.turn is None and table.keeps_others_waiting:
            return Need.OTHERS_WAIT
        if table.is_finished or table.unread:
            return Need.NEWS
        return Need.CAN_GO_ON if table.your_turn or table.turn is None else Need.NONE

    older_results = [each for each in tables if each.is_finished][MOST_RESULTS_SHOWN:]
    left_out = {each for each in older_results if not each.unread}
    waiting = [each for each in tables if _has_someone_sitting_there(each, user_id)]
    waiting += own_tables.waiting_for(tables)
    ordered = dict.fromkeys([*waiting, *sorted(tables, key=likely_need)])
    return [each for each in ordered if each not in left_out]


def _has_someone_sitting_there(table: OwnTable, user_id: int) -> bool:
    """At a live game with no clock, which by its deadline would come after every slow game."""
    if table.is_finished or table.deadline or not table.keeps_others_waiting:
        return False
    return (table.your_turn or table.turn is None) and bool(presence.users_at(table.id) - {user_id})


def _describe(table: Table, small: SmallTable, own: OwnTable, user_id: int) -> Game:
    others = {
        name: seat.shown_face
        for name, seat in named_seats(table)
        if seat.owner_id != user_id or seat.shares_device
    }
    is_alone = table.policy.rests and all(s.owner_id in (None, user_id) for s in table.seats.all())
    left = time_left(table.deadline - timezone.now()) if table.days and table.deadline else None
    is_paused = not is_alone and _is_deserted(table, small)
    step = _own_step(table, small, user_id, is_paused)
    is_watched = any(p.user_id not in (None, user_id) and not p.is_away for p in small.players)
    if step and not small.is_resting and (is_watched or table.days or not table.policy.rests):
        need = Need.OTHERS_WAIT
    elif own.is_finished or own.unread:
        need = Need.NEWS
    else:
        need = Need.CAN_GO_ON if step else Need.NONE
    status = step or _status(table, own, user_id, is_paused)
    company = tuple(others), tuple(others.values())
    return Game(table, small, *company, is_alone, status, bool(step), need, left, own)


def _is_deserted(table: Table, small: SmallTable) -> bool:
    """Whether it is a live game that has stopped because none of its players has it open."""
    is_live = small.phase in ("playing", "scored") and table.policy.rests and not table.days
    return is_live and all(each.is_away for each in small.players if each.user_id)


def _own_step(table: Table, small: SmallTable, user_id: int, is_paused: bool) -> Message | None:
    """What the game is waiting for this player to do, if anything."""
    own = [each for each in small.players if each.user_id == user_id]
    if table.finished_at or not own:
        return None
    if small.dealer_id == user_id:
        return msg("Waiting for your deal")
    if small.is_resting:
        return msg("Paused until you come back")
    if not any(each.is_awaited and not each.has_stand_in for each in own):
        return None
    if small.phase == "scored":
        return msg("Waiting for your Next round")
    return msg("Paused on your turn") if is_paused else msg("Your turn")


def _status(table: Table, own: OwnTable, user_id: int, is_paused: bool) -> Message:
    seats = list(table.seats.all())
    if table.finished_at:
        return result_for(user_id, seats)
    if all(seat.owner_id != user_id for seat in seats):
        return msg("Another device has your seat")
    if not table.is_dealt:
        return msg("Not dealt")
    if any(seat.owner_id == user_id and seat.kind != "human" for seat in seats):
        return msg("Smart plays for you")
    if is_paused:
        return msg("Paused, with nobody there")
    if own.turn is not None and own.turn in table.waiting_for:
        return msg("{name}’s turn", name=seat_labels(seats)[own.turn])
    return msg("In play")
