"""Play someone now: seats those who ask at one table, and deals when they are there."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.live.hub import users_at
from game.models import Block, OutboxMessage, SiteSettings, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import check_may_create
from game.store import new_tables
from game.store.outbox import consumer
from game.store.seat_ownership import NO_BOTS, lock_user
from game.table.commands import SitCommand
from game.table.context import CommandContext
from game.table.decide.matches import deal
from game.table.entries import Abandoned, Entry, Left, Settings

SEATS: Final = 4
SETTINGS: Final = Settings(undo="turn", hints=False, clock=60, run_by="lobby")
# Both run from when the last player sat down.
TIME_FOR_MORE_TO_JOIN: Final = timedelta(seconds=5)
TIME_TO_CONNECT: Final = timedelta(seconds=15)
LOOK_EVERY: Final = timedelta(seconds=1)


def unfinished() -> QuerySet[Table]:
    return Table.objects.filter(among_strangers=True, finished_at=None, run_by="lobby")


@transaction.atomic
def find(user: User, address: str | None, clock: Clock) -> Table:
    """A table where the user now has a seat. Asking again gets the same one."""
    SiteSettings.objects.get_or_create(pk=1)
    # The lock makes those who ask at the same moment take turns, and so find each other.
    SiteSettings.objects.select_for_update().get(pk=1).check_lobby()
    if user.is_bot:
        raise RefusedError("forbidden", NO_BOTS)
    if own := _own(user).first():
        return own
    limits.QUICK_GAMES.spend(str(user.pk))
    check_may_create(user.pk, address)
    waiting = unfinished().filter(dealt_at=None).exclude(seats__user__in=Block.apart_from(user.pk))
    for table in waiting.order_by("pk"):
        with suppress(RefusedError), transaction.atomic():
            BlockingTable(table, clock).submit(user.pk, SitCommand(id=secrets.token_hex(8)))
            return table
    lock_user(user.pk)
    table = new_tables.insert_without_a_host([user], SEATS - 1, SETTINGS, among_strangers=True)
    BlockingTable(table, clock).record_event("quick_game_opened")
    return table


def stop_looking(user: User) -> Table | None:
    """Returns the user's quick game instead, if it has been dealt."""

    def decide(context: CommandContext) -> Entry | None:
        return (
            Left(context.seats[0]) if context.seats and context.state.phase == "waiting" else None
        )

    for table in _own(user):
        BlockingTable(table).change(decide, user.pk)
    return _own(user).first()


def _own(user: User) -> QuerySet[Table]:
    return unfinished().filter(seats__user=user, seats__left=False, seats__kind="human")


@consumer("run_quick_game", "quick_game_opened")
def _watch_until_dealt(message: OutboxMessage, clock: Clock) -> datetime | None:
    arrivals = message.table.log.filter(entry__type__in=["opened", "sat"])

    def decide(context: CommandContext) -> Entry | None:
        state, owners = context.state, context.owners.user_ids
        if state.phase != "waiting":
            return None
        if not state.people:
            return Abandoned()
        here = users_at(message.table_id, set(filter(None, owners)))
        if away := [seat for seat in state.people if owners[seat] not in here]:
            return Left(away[0]) if waited > TIME_TO_CONNECT else None
        has_waited = len(state.people) == SEATS or waited > TIME_FOR_MORE_TO_JOIN
        return deal(state, context.secret) if len(state.people) > 1 and has_waited else None

    table = BlockingTable(message.table, clock)
    waited = clock.now() - arrivals.latest("version").created_at
    table.change(decide)
    return clock.now() + LOOK_EVERY if table.context().state.phase == "waiting" else None
