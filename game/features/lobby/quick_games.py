"""Play someone now: seats those who ask at one table, and deals when they are there."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.models import OutboxMessage, SiteSettings, Table
from game.services import outages, presence
from game.services.blocking_table import BlockingTable
from game.services.create_table import check_may_create, create_table
from game.services.unfinished_games import leave_waiting_rooms
from game.store.outbox import Consumer
from game.table.context import CommandContext
from game.table.decide import seats
from game.table.decide.matches import deal
from game.table.entries import Abandoned, Entry, Left, Settings

SEATS: Final = 4
SETTINGS: Final = Settings(undo="turn", hints=False)
# Both run from when the last player sat down.
TIME_FOR_MORE_TO_JOIN: Final = timedelta(seconds=5)
TIME_TO_CONNECT: Final = timedelta(seconds=15)
LOOK_EVERY: Final = timedelta(seconds=1)


def unfinished() -> QuerySet[Table]:
    return Table.objects.filter(kind="quick", finished_at=None)


@transaction.atomic
def find(user: User, address: str | None, clock: Clock) -> Table:
    """A table where the user now has a seat. Asking again gets the same one."""
    SiteSettings.objects.get_or_create(pk=1)
    # The lock makes those who ask at the same moment take turns, and so find each other.
    SiteSettings.objects.select_for_update().get(pk=1).check_lobby()
    require(not user.is_bot, msg("Quick games are for people, not bots."))
    if own := _own(user).first():
        return own
    limits.QUICK_GAMES.spend(str(user.pk))
    check_may_create(user.pk, address)
    with_room = unfinished().filter(dealt_at=None, seats__is_person=False).distinct()
    for table in with_room.order_by("pk"):
        with suppress(RefusedError):
            BlockingTable(table, clock).change(seats.take_matched_seat, user.pk)
            return table
    return create_table([user.pk], None, ["human"] * SEATS, SETTINGS, "quick")


def stop_looking(user: User) -> Table | None:
    """Returns the user's quick game instead, if it has been dealt."""
    leave_waiting_rooms(unfinished(), user.pk)
    return _own(user).first()


def _own(user: User) -> QuerySet[Table]:
    return unfinished().filter(seats__user=user, seats__left=False, seats__kind="human")


def watch_until_dealt(message: OutboxMessage, clock: Clock) -> datetime | None:
    arrivals = message.table.log.filter(entry__type__in=["opened", "sat"])

    sat_at, now = arrivals.latest("version").created_at, clock.now()

    def decide(context: CommandContext) -> Entry | None:
        state, owners = context.state, context.owners.user_ids
        if state.phase != "waiting":
            return None
        if not state.people:
            return Abandoned()
        for seat in context.barred_seats:
            return Left(seat)
        here = presence.users_at(message.table_id)
        if away := [seat for seat in state.people if owners[seat] not in here]:
            is_late = now > outages.end_of_wait(sat_at, TIME_TO_CONNECT, now)
            return Left(away[0]) if is_late and presence.is_complete() else None
        has_waited = len(state.people) == SEATS or abs(now - sat_at) > TIME_FOR_MORE_TO_JOIN
        return deal(state, context.secret) if len(state.people) > 1 and has_waited else None

    table = BlockingTable(message.table, clock)
    table.change(decide)
    return clock.now() + LOOK_EVERY if table.state.phase == "waiting" else None


CONSUMERS: Final = {"run_quick_game": Consumer("table_opened", watch_until_dealt, kind="quick")}
