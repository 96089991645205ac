"""The games that a user still has a seat in, and giving one up."""

from django.db.models import QuerySet

from accounts.models import User
from game.models import Table
from game.services.blocking_table import BlockingTable
from game.table.context import CommandContext
from game.table.decide import seats
from game.table.entries import Abandoned, Entry


def play_each_other(one: User, other: User) -> bool:
    return unfinished_tables(one).filter(pk__in=unfinished_tables(other)).exists()


def give_up(table: Table, user: User) -> None:
    """Leave a table. A game with nobody else in it ends, with no winner."""

    def decide(context: CommandContext) -> Entry | None:
        if not context.seats or context.state.phase == "finished":
            return None
        alone = context.state.match and list(context.seats) == context.state.people
        return Abandoned() if alone else seats.leave(context)

    if table.seats.filter(user=user, left=False, table__finished_at=None).exists():
        BlockingTable(table).change(decide, user.pk)


def unfinished_tables(user: User) -> QuerySet[Table]:
    owned = user.seats.filter(left=False).values("table")
    return Table.objects.filter(pk__in=owned, finished_at=None).order_by("pk")
