"""Reads and changes a table from ordinary blocking code: a page, the admin, a job or the demo."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Final, cast

from django.db import transaction
from django.dispatch import Signal

from game.common.clock import Clock
from game.common.workers import Arguments, Result
from game.models import Table
from game.services.loaded_table import Decide, LoadedTable
from game.store import commit
from game.store.change import Change
from game.store.commit import Receipt
from game.table.commands import ChangeCommand
from game.table.context import CommandContext
from game.table.entries import Entry
from game.table.state import TableState

# Sent with `table_id` and `version` when a change made here is committed, so that sockets hear.
table_changed: Final = Signal()


class CallersDatabase:
    """Does the work on the calling thread, and so within the caller's transaction, if any."""

    async def read(self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
        return work(*given)

    write = read

    async def append(self, change: Change) -> Receipt | None:
        return (await self.write(commit.append, [change]))[0]


class BlockingTable:
    """A `LoadedTable` whose methods block until they are done."""

    def __init__(self, table: Table, clock: Clock | None = None) -> None:
        self._table = LoadedTable(table.identity, CallersDatabase(), clock or Clock())
        _run(self._table.catch_up())

    @property
    def state(self) -> TableState:
        return self._table.state

    def context(self, user_id: int | None = None) -> CommandContext:
        return self._table.context(user_id)

    def note_present(self, user_ids: set[int]) -> None:
        """Otherwise everyone is taken to be away."""
        self._table.present = user_ids

    def change(self, decide: Decide, user_id: int | None = None) -> Entry | None:
        return self._announced(_run(self._table.change(decide, user_id)))

    def submit(self, user_id: int, command: ChangeCommand) -> Entry | None:
        return self._announced(_run(self._table.submit(user_id, command)))

    def _announced(self, entry: Entry | None) -> Entry | None:
        if entry:
            where = {"table_id": self._table.identity.id, "version": self._table.state.version}
            transaction.on_commit(partial(table_changed.send, BlockingTable, **where))
        return entry


def _run(call: Coroutine[None, None, Result]) -> Result:
    """It needs no event loop, since `CallersDatabase` blocks where a socket's would wait."""
    try:
        while True:
            call.send(None)
    except StopIteration as finished:
        return cast(Result, finished.value)
