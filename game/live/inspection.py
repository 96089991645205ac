"""An admin's socket that shows every hand. The players are told for as long as it does."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Final

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from game.live import asides
from game.live.consumer import TableConsumer
from game.live.entries import LONG_AGO
from game.live.hub import running_hub
from game.live.table import LiveTable
from game.live.tasks import spawn
from game.models import Inspection, Seat, SeatRequest, Table
from game.refusals import RefusedError

# If the process dies, the players' notice runs out by itself.
LEASE: Final = timedelta(seconds=15)
RENEW_SECONDS: Final = 5.0
# So that even a glance is noticed.
SHORTEST: Final = timedelta(seconds=5)


def check_may_inspect(table_id: int, user_id: int | None) -> User:
    admin = User.objects.filter(pk=user_id or 0, is_staff=True).first()
    if admin is None or not admin.has_perm("game.inspect_table"):
        raise RefusedError("forbidden", "Seeing all hands takes a permission of its own.")
    # One who lost a seat here could take it back after looking.
    if Seat.objects.filter(Q(user=admin) | Q(former_owners__user=admin), table=table_id).exists():
        raise RefusedError(
            "forbidden", "You have a seat at this table, so you can't see all hands."
        )
    return admin


class InspectionConsumer(TableConsumer):
    _inspection: Inspection | None = None
    _renewing: asyncio.Task[None] | None = None
    _until = LONG_AGO

    @property
    def sees_all_hands(self) -> bool:
        return timezone.now() < self._until

    async def find(self, name: str) -> LiveTable | None:
        table = await self.find_live(name)
        if table:
            self._inspection = Inspection(table_id=table.identity.id, admin_id=self.user_id)
            await self._renew(table, self._inspection)
            self._renewing = spawn(self._keep_renewing(table, self._inspection))
        return table

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._until = LONG_AGO
            if self._renewing and self._inspection:
                self._renewing.cancel()
                spawn(_end(self._inspection))

    async def _renew(self, table: LiveTable, inspection: Inspection) -> None:
        until = timezone.now() + LEASE
        await running_hub().database.write(_extend, inspection, until)
        await table.refresh()
        self._until = until

    async def _keep_renewing(self, table: LiveTable, inspection: Inspection) -> None:
        with suppress(RefusedError, DatabaseError):
            while True:
                await asyncio.sleep(RENEW_SECONDS)
                await self._renew(table, inspection)
        self._until = LONG_AGO
        await self.evict()


async def _end(inspection: Inspection) -> None:
    until = max(timezone.now(), inspection.started_at + SHORTEST)
    await running_hub().database.write(_save, inspection, until)


def _extend(inspection: Inspection, until: datetime) -> None:
    inspection.username = check_may_inspect(inspection.table_id, inspection.admin_id).username
    SeatRequest.objects.filter(seat__table=inspection.table_id, user=inspection.admin_id).delete()
    _save(inspection, until)


@transaction.atomic
def _save(inspection: Inspection, until: datetime) -> None:
    inspection.until = until
    inspection.save()
    asides.revise(Table.objects.filter(pk=inspection.table_id))
