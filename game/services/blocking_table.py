"""Reads and changes a table from ordinary blocking code: a page, the admin, a job or the demo."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, TypeVar

from asgiref.sync import async_to_sync, sync_to_async
from django.db import transaction
from django.dispatch import Signal

from game.common.clock import Clock
from game.models import Table
from game.services.loaded_table import Arguments, Decide, LoadedTable
from game.store import commit, outbox
from game.store.change import Change
from game.store.commit import Receipt
from game.table.commands import ChangeCommand
from game.table.context import CommandContext
from game.table.entries import Entry

Result = TypeVar("Result")

# Sent with `table_id` and `version` when a change made here is committed, so that sockets hear.
table_changed: Final = Signal()


class CallersDatabase:
    """Does the work on the calling thread, and so within the caller's transaction, if any."""

    async def read(self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
        return await sync_to_async(lambda: work(*given))()

    write = read

    async def append(self, change: Change) -> Receipt | None:
        return (await self.write(commit.append, [change]))[0]


class BlockingTable:
    """A `LoadedTable` whose methods block until they are done."""

    def __init__(self, table: Table, clock: Clock | None = None) -> None:
        self._table = LoadedTable(table.identity, CallersDatabase(), clock or Clock())
        _wait_for(self._table.catch_up)

    def context(self, user_id: int | None = None) -> CommandContext:
        return self._table.context(user_id)

    def note_present(self, user_ids: set[int]) -> None:
        """Otherwise everyone is taken to be away."""
        self._table.present = user_ids

    def change(self, decide: Decide, user_id: int | None = None) -> Entry | None:
        return self._announced(_wait_for(partial(self._table.change, decide, user_id)))

    def submit(self, user_id: int, command: ChangeCommand) -> Entry | None:
        return self._announced(_wait_for(partial(self._table.submit, user_id, command)))

    def record_event(self, topic: outbox.Topic) -> None:
        """For the outbox, when something that is not in the log has happened to the table."""
        context = self.context()
        outbox.record_event(
            outbox.Event(topic, self._table.identity.id, context.state, context.now, {})
        )

    def _announced(self, entry: Entry | None) -> Entry | None:
        if entry:
            where = {"table_id": self._table.identity.id, "version": self._table.state.version}
            transaction.on_commit(partial(table_changed.send, BlockingTable, **where))
        return entry


def _wait_for(call: Callable[[], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        return await call()

    # On a loop of its own, so that it takes no time from the one that serves the sockets.
    return async_to_sync(run, force_new_loop=True)()
