"""Blocking and reporting someone that one has met at a table of strangers."""

from typing import Final, NamedTuple

from django.db import transaction

from accounts.models import User
from game.common import limits, news
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.models import Block, Report, Table
from game.services.blocking_table import BlockingTable
from game.services.unfinished_games import unfinished_tables
from game.table.decide import seats
from game.table.policy import STRANGERS_KINDS

NO_SEAT_THERE: Final = msg("You have had no seat at a table with that code.")


class Stranger(NamedTuple):
    table: Table
    user_id: int
    name: str  # as it was at the table
    seat: int | None


def met_at(table: Table, user: User, player: int | None, seat: int | None) -> Stranger:
    """The other player with that id, or else the last to have had that seat. They may have left."""
    met = []
    for rows in table.seats.exclude(user=None), table.departures.order_by("-pk"):
        met += [Stranger(table, *row) for row in rows.values_list("user", "name", "number")]
    require(not all(each.user_id != user.pk for each in met), NO_SEAT_THERE, "not_found")
    require(table.policy.among_strangers, msg("That is only for people you met through the lobby."))
    named = (each for each in met if (each.user_id == player if player else each.seat == seat))
    if (other := next(named, None)) is None or other.user_id == user.pk:
        raise RefusedError("not_found", msg("Nobody else has that seat."))
    return other


def block(user: User, other: Stranger, report_reason: str = "") -> None:
    """With a reason, it reports them too. Sent again, a report that was handled is reopened."""
    limits.REPORTS.spend(str(user.pk))
    with transaction.atomic():
        if len(User.lock_active([user.pk, other.user_id], or_banned=True)) < 2:
            raise RefusedError("not_found", msg("That player is no longer on this site."))
        user.blocks.get_or_create(other_id=other.user_id, defaults={"name": other.name})
        if report_reason:
            about = {"reported_id": other.user_id, "name": other.name, "reason": report_reason}
            Report.objects.bulk_create(
                [Report(table=other.table, reporter=user, **about)],
                update_conflicts=True,
                unique_fields=["table", "reporter", "reported", "reason"],
                update_fields=["handled"],
            )
    news.announce(news.LOBBY)
    _keep_apart(user, other.user_id)


def _keep_apart(user: User, other_id: int) -> None:
    """In a waiting room that they share, one gives way. Only its host can turn anyone out."""
    shared = unfinished_tables(user).filter(kind__in=STRANGERS_KINDS, seats__user=other_id)
    for stored in shared.filter(dealt_at=None):
        table = BlockingTable(stored)
        stays = table.context(user.pk).is_host or not stored.policy.has_host
        table.change(seats.leave_waiting_room, other_id if stays else user.pk)


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """So that signing in sheds no block and no report."""
    moved = [
        Block(user=user, other_id=each.other_id, name=each.name)
        for each in guest.blocks.exclude(other=user)
    ]
    moved += [
        Block(user_id=each.user_id, other=user, name=each.name)
        for each in guest.blocked_by.exclude(user=user)
    ]
    Block.objects.bulk_create(moved, ignore_conflicts=True)
    guest.reports.exclude(table__in=user.reports.values("table")).update(reported=user)
    guest.reports_made.exclude(table__in=user.reports_made.values("table")).update(reporter=user)


def remove_names(user: User, name: str, **signal: object) -> None:
    """When a moderator removes a name, it goes from others' lists of blocks too."""
    if not name:
        user.blocked_by.update(name="")
