"""Blocking and reporting someone that one has met at a table of strangers.

The caller checks that the user has had a seat at it.
"""

from django.db import transaction
from django.dispatch import receiver

from accounts import lifecycle
from accounts.models import User
from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import Block, Report, Seat, Table
from game.store.seat_ownership import lock_user


@transaction.atomic
def block(user: User, table: Table, number: int) -> None:
    seat = _seat_of_another(user, table, number)
    for other in User.lock_active([seat.user_id or 0], or_banned=True):
        made = Block(user=user, other_id=other, name=seat.name)
        Block.objects.bulk_create([made], ignore_conflicts=True)


@transaction.atomic
def report(user: User, table: Table, number: int, reason: str) -> None:
    """It blocks them too."""
    seat = _seat_of_another(user, table, number)
    made = Report(
        table=table, reporter=user, reported_id=seat.user_id, name=seat.name, reason=reason
    )
    Report.objects.bulk_create([made], ignore_conflicts=True)
    block(user, table, number)


def _seat_of_another(user: User, table: Table, number: int) -> Seat:
    limits.REPORTS.spend(str(lock_user(user.pk).id))
    if not table.among_strangers:
        raise RefusedError("forbidden", msg("That is only for people you met through the lobby."))
    seat = table.seats.filter(number=number).exclude(user=None).exclude(user=user).first()
    if seat is None:
        raise RefusedError("not_found", msg("Nobody else has that seat."))
    return seat


@receiver(lifecycle.merging)
def _move_to_account(user: User, guest: User, **signal: object) -> None:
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


@receiver(lifecycle.renamed)
def _remove_names(user: User, name: str, **signal: object) -> None:
    """When a moderator removes a name, it goes from others' lists of blocks too."""
    if not name:
        user.blocked_by.update(name="")
