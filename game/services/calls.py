"""Stores the link to a table's call. It is not in the log, since it can be taken back."""

from django.db import transaction
from django.db.models import F, Q

from game.models import Table
from game.services.blocking_table import BlockingTable
from game.table.decide import calls


@transaction.atomic
def set_link(table: Table, user_id: int, link: str) -> None:
    """Rematches copy it. The group's earlier tables lose the old link, and do not get the new one,
    since someone who sat there may have been shown the door."""
    calls.check_may_set(BlockingTable(table).context(user_id))
    group = Table.objects.filter(Q(pk=table.series) | Q(first=table.series))
    for earlier in group.filter(pk__lt=table.pk).exclude(call_link="").order_by("pk"):
        _store(earlier, "")
    _store(table, link)


def _store(table: Table, link: str) -> None:
    Table.objects.filter(pk=table.pk).update(call_link=link, revision=F("revision") + 1)
