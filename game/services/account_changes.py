"""Keeps a user's seats, chat and wins in step when they are renamed, merged, banned or deleted."""

from collections import defaultdict
from functools import partial
from typing import Any, Final

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from game.common import news
from game.common.names import numbered
from game.models import PeriodicJob, Seat, SeatRequest, Table
from game.services import chat_and_requests
from game.services.blocking_table import BlockingTable
from game.services.unfinished_games import give_up, unfinished_tables
from game.table.context import CommandContext
from game.table.decide import seats
from game.table.entries import Entry, Left
from game.table.policy import STRANGERS_KINDS

MOST_GIVEN_UP_AT_ONCE: Final = 40


def broadcast_profile_change(user: User, guest: User | None = None, **signal: object) -> None:
    """Have open tables read again the user's names, and whether they have an account.

    It locks the tables' own rows, so it comes last in a transaction.
    """
    asked = SeatRequest.objects.filter(user__in=[user, guest or user]).values("seat__table")
    for involved in (asked, *(rows.values("table") for rows in _named_rows(user))):
        chat_and_requests.revise_if_open(Table.objects.filter(pk__in=involved))


def tell_pages(user: User, guest: User | None = None, **signal: object) -> None:
    """Those that show the user, or a guest who is about to become them."""
    for each in filter(None, [user, guest]):
        clubs = each.memberships.values_list("club", flat=True)
        is_listed = Q(table__finished_at=None) | Q(table__seats__result_unseen=True)
        tables = each.seats.filter(is_listed).values_list("table", flat=True)
        news.announce(news.user(each.pk), *map(news.club, clubs), *map(news.table, tables))
    news.announce(news.LOBBY)


def rename_everywhere(user: User, name: str, **signal: object) -> None:
    """Unless a moderator is removing them, some names stay as they are.

    Those who share the user's device keep theirs. So does the user among strangers, to whom a
    new name would be a typed message.
    """
    if name:
        _rename_own_seats(user, name)
        user.past_wins.filter(shares_device=False).update(name=name)
        for rows in (user.chat.all(), user.outcomes.filter(shares_device=False)):
            rows.exclude(table__kind__in=STRANGERS_KINDS).update(name=name)
    else:
        for rows in (*_named_rows(user), SeatRequest.objects.filter(user=user)):
            rows.update(name="")
    broadcast_profile_change(user)


def change_face_everywhere(user: User, face: str, **signal: object) -> None:
    """Except at a table where someone else has that face."""
    own = user.seats.filter(shares_device=False)
    taken = Seat.objects.filter(table__in=own.values("table"), face=face)
    own.exclude(table__in=taken.values("table")).update(face=face)
    broadcast_profile_change(user)


def move_to_account(user: User, guest: User, **signal: object) -> None:
    shared = Table.played_by(user)
    # Where both sat, the guest's seat becomes a second player on the same device.
    guest.seats.filter(table__in=shared).update(shares_device=True)
    guest.outcomes.filter(table__in=shared).update(shares_device=True)
    for rows in (*_named_rows(guest), guest.lost_seats.all()):
        rows.update(user=user)
    guest.promised_seats.update(next_user=user)
    guest.mutes.exclude(author__in=user.mutes.values("author")).update(user=user)
    # Afterward, since a change to a table takes locks that come before the users'.
    transaction.on_commit(partial(_free_second_seats, user))


def let_smart_stand_in(user: User, **signal: object) -> None:
    """So that the others play on, and lifting the ban loses nothing."""

    def decide(context: CommandContext) -> Entry | None:
        alone = list(context.seats) == context.state.people and context.state.policy.rests
        if not context.seats or alone or context.state.phase == "finished":
            return None
        if context.state.match is None:
            return seats.leave(context)
        return seats.stand_in_for(context, context.seats[0])

    for table in unfinished_tables(user):
        BlockingTable(table).change(decide, user.pk)


def give_up_every_table(user: User, quickly: bool, **signal: object) -> bool:
    """The newest first, since people are waiting there. Returns whether any is left for later."""
    tables = unfinished_tables(user).reverse()
    for table in tables[:MOST_GIVEN_UP_AT_ONCE] if quickly else tables:
        give_up(table, user)
    if has_more := quickly and unfinished_tables(user).exists():
        PeriodicJob.objects.update_or_create(name="tidy", defaults={"due_at": timezone.now()})
    return has_more


def _free_second_seats(user: User) -> None:
    """Before the deal, at tables between strangers, where nobody may play two hands."""

    def decide(context: CommandContext) -> Entry | None:
        extra = [seat for seat in context.seats if seat in context.owners.sharers]
        return Left(extra[0]) if extra and context.state.phase == "waiting" else None

    waiting = unfinished_tables(user).filter(kind__in=STRANGERS_KINDS, dealt_at=None)
    for table in waiting.filter(seats__user=user, seats__shares_device=True):
        BlockingTable(table).change(decide, user.pk)


def _rename_own_seats(user: User, name: str) -> None:
    """Where someone else at the table has the name already, this one is numbered."""
    own = user.seats.filter(shares_device=False).exclude(table__kind__in=STRANGERS_KINDS)
    others = Seat.objects.filter(table__in=own.values("table")).exclude(pk__in=own)
    taken = defaultdict(list)
    for table_id, other in others.values_list("table", "name"):
        taken[table_id].append(other)
    own.update(name=name)
    for table_id, names in taken.items():
        if (given := numbered(name, names)) != name:
            own.filter(table=table_id).update(name=given)


def _named_rows(user: User) -> tuple[QuerySet[Any], ...]:
    kinds = user.seats, user.outcomes, user.past_wins, user.chat, user.departures
    return tuple(rows.all() for rows in kinds)
