"""The games that a user still has a seat in, and giving one up."""

from django.db.models import QuerySet

from accounts.models import User
from game.models import Table
from game.services.blocking_table import BlockingTable
from game.table.decide import seats


def play_each_other(one: User, other: User) -> bool:
    return unfinished_tables(one).filter(pk__in=unfinished_tables(other)).exists()


def give_up(table: Table, user: User) -> None:
    if table.seats.filter(user=user, left=False, table__finished_at=None).exists():
        BlockingTable(table).change(seats.give_up, user.pk)


def leave_waiting_rooms(tables: QuerySet[Table], user_id: int) -> None:
    for table in tables.filter(status=Table.Status.WAITING, seats__user=user_id).distinct():
        BlockingTable(table).change(seats.leave_waiting_room, user_id)


def unfinished_tables(user: User) -> QuerySet[Table]:
    owned = user.seats.filter(left=False).values("table")
    return Table.objects.filter(pk__in=owned, finished_at=None).order_by("pk")
