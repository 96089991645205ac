"""Who may watch a table with all hands showing, and the record that is kept of it."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import Inspection, Seat, SeatRequest, Table
from game.services import chat_and_requests, lookup


def check_may_inspect(table_id: int, user_id: int | None) -> User:
    admin = User.objects.filter(pk=user_id or 0, is_staff=True).first()
    if admin is None or not admin.has_perm("game.inspect_table"):
        raise RefusedError("forbidden", msg("Seeing all hands takes a permission of its own."))
    # One who lost a seat here could take it back after looking.
    if Seat.objects.filter(Q(user=admin) | Q(former_owners__user=admin), table=table_id).exists():
        raise RefusedError(
            "forbidden", msg("You have a seat at this table, so you can't see all hands.")
        )
    if table := Table.objects.filter(pk=table_id).first():
        lookup.check_may_see(table.identity, admin.pk)
    return admin


def extend(inspection: Inspection, until: datetime) -> None:
    inspection.username = check_may_inspect(inspection.table_id, inspection.admin_id).username
    SeatRequest.objects.filter(seat__table=inspection.table_id, user=inspection.admin_id).delete()
    save(inspection, until)


@transaction.atomic
def save(inspection: Inspection, until: datetime) -> None:
    inspection.until = until
    inspection.save()
    chat_and_requests.revise(Table.objects.filter(pk=inspection.table_id))
