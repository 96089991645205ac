"""Tells someone, on whatever page they have open, of a game that needs them."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Final

from django.db.models import Exists, F, OuterRef, Q, prefetch_related_objects
from django.utils import timezone

from game.common import news
from game.common.messages import msg
from game.features.notifications.wording import Wording, wording
from game.models import Invitation, LogRow, Membership, Notice, Seat, Table
from game.services.feeds import Feed, Reader
from game.services.own_tables import open_in_clubs

Kind = Notice.Kind

# After this long with no move, nobody is waiting at a live table.
STILL_WAITING_FOR: Final = timedelta(minutes=15)
MOST_SENT: Final = 3


@dataclass(frozen=True)
class Alert:
    url: str
    says: Wording
    key: str  # by which a browser remembers that it was dismissed
    is_compulsory: bool  # whether the page goes there by itself


class AlertsFeed(Feed[str]):
    templates = ("parts/game_alerts.html",)

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        self._seats: defaultdict[int | None, list[Any]] = defaultdict(list)
        for seat in _seats_in_company(user_ids):
            self._seats[seat.user_id].append(seat)
        self._clubs: defaultdict[int | None, set[int]] = defaultdict(set)
        memberships = Membership.objects.filter(user__in=user_ids, removed=False)
        for user_id, club_id in memberships.values_list("user", "club"):
            self._clubs[user_id].add(club_id)
        self._invitations = _new_games(set[int]().union(*self._clubs.values()))

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        seats = self._elsewhere(reader)
        found = [pair for seat in seats if (pair := _reason(seat, reader))]
        found += [
            (Notice(table=table, kind=Kind.ASKED if table.invited else Kind.INVITED, by_seat=0), 1)
            for table in self._invitations
            if table.club_id in self._clubs[reader.user_id]
            and table.invited in (None, reader.user_id)
            and table.code != reader.table
            and all(seat.user_id != reader.user_id for seat in table.seats.all())
        ]
        found.sort(
            key=lambda pair: (not _is_compulsory(pair[0].table), pair[0].is_about_a_slow_game)
        )
        alerts = (_alert(*pair, reader) for pair in found[:MOST_SENT])
        return {"alerts": tuple(alerts)}

    def topics(self, reader: Reader) -> Iterable[str]:
        yield news.user(reader.user_id)
        yield from (news.table(seat.table_id) for seat in self._elsewhere(reader))
        yield from map(news.club_games, self._clubs[reader.user_id])

    def _elsewhere(self, reader: Reader) -> list[Any]:
        return [seat for seat in self._seats[reader.user_id] if seat.table.code != reader.table]


def _seats_in_company(user_ids: Collection[int]) -> Iterable[Any]:
    """In unfinished games, but not one against the computer that keeps nobody waiting."""
    others = Seat.objects.filter(table=OuterRef("table"), is_person=True)
    matters = Exists(others.exclude(user=OuterRef("user"))) | Q(table__days__isnull=False)
    invited = Invitation.objects.filter(table=OuterRef("table"), user=OuterRef("user"))
    own = Seat.objects.filter(user__in=user_ids, left=False, table__finished_at=None)
    return (
        own.filter(matters | Q(table__dealt_at=None))
        .select_related("table")
        .annotate(version=LogRow.latest("version", "table"))
        .annotate(moved_at=LogRow.latest("created_at", "table"))
        .annotate(was_invited=Exists(invited))
        .order_by("table__deadline")
    )


def _new_games(club_ids: Collection[int]) -> list[Any]:
    """A table comes once for each member who is `invited`, or once with None if all are."""
    if not club_ids:
        return []
    since = timezone.now() - STILL_WAITING_FOR
    new = open_in_clubs(club_ids).filter(dealt_at=None, previous=None, created_at__gt=since)
    with_room = new.filter(seats__is_person=False, seats__kind="human").distinct()
    with_room = with_room.annotate(invited=F("invitations__user"))
    return list(with_room.select_related("club").prefetch_related("seats"))


def _reason(seat: Any, reader: Reader) -> tuple[Notice, int] | None:
    """Why the seat's owner is wanted, if they are, and the version since which that is so."""
    table = seat.table
    if not table.days and timezone.now() - seat.moved_at > STILL_WAITING_FOR:
        return None
    if _is_compulsory(table):
        return Notice(table=table, kind=Kind.DEALT), 1
    if table.is_dealt:
        is_awaited = seat.number in table.waiting_for
        return (Notice(table=table, kind=Kind.TURN), seat.version) if is_awaited else None
    if seat.was_invited and not table.days:
        return Notice(table=table, kind=Kind.SEATED), 1
    # The table before a rematch offers it by itself.
    if table.previous_id and table.previous.code != reader.table:
        asker = table.log.get(version=1).entry["host"]
        if asker != seat.number and not seat.shares_device:
            return Notice(table=table, kind=Kind.REMATCH, by_seat=asker), 1
    return None


def _is_compulsory(table: Table | None) -> bool:
    """A live tournament gives the seat of someone who does not come to Smart."""
    return table is not None and table.policy.run_by == "tournament" and not table.days


def _alert(notice: Notice, version: int, reader: Reader) -> Alert:
    table = notice.table
    assert table
    prefetch_related_objects([table], "seats")
    says, key = wording(notice, reader.user_id or 0, timezone.now()), f"{table.code} {version}"
    if reader.table and notice.kind == Kind.TURN:
        says = says._replace(title=msg("Your turn in another game"))
    return Alert(table.get_absolute_url(), says, key, _is_compulsory(table))
