"""An admin's socket that shows every hand. The players are told for as long as it does."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import Any, Final

from django.utils import timezone

from game.common import failures
from game.common.errors import RefusedError
from game.live.consumer import TableConsumer
from game.live.hub import running_hub
from game.live.live_table import LiveTable
from game.live.tasks import spawn
from game.models import Inspection
from game.services import inspections
from game.table.entries import LONG_AGO

# How long an inspection lasts unless it is renewed, so that it ends if the process dies.
LEASE: Final = timedelta(seconds=15)
RENEW_SECONDS: Final = 5.0
# So that even a glance is noticed.
SHORTEST: Final = timedelta(seconds=5)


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
        await running_hub().database.write(inspections.extend, inspection, until)
        await table.refresh()
        self._until = until

    async def _keep_renewing(self, table: LiveTable, inspection: Inspection) -> None:
        with failures.surviving("An inspection"), suppress(RefusedError):
            while True:
                await asyncio.sleep(RENEW_SECONDS)
                await self._renew(table, inspection)
        self._until = LONG_AGO
        await self.evict()


async def _end(inspection: Inspection) -> None:
    until = max(timezone.now(), inspection.started_at + SHORTEST)
    await running_hub().database.write(inspections.save, inspection, until)
