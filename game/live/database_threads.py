"""Database work for live tables, on threads of its own so that a slow page never stalls a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Final, TypeAlias

from django.db import Error as DatabaseError
from django.db import OperationalError, connection
from django.utils import timezone

from game.common import failures, metrics
from game.common.outages import is_outage
from game.common.uptime import UPTIME
from game.common.workers import Arguments, Result
from game.live.page_queue import PAGES
from game.live.tasks import spawn
from game.store import commit
from game.store.change import Change
from game.store.commit import Receipt
from game.store.load_table import TableGoneError

Queued: TypeAlias = tuple[Change, asyncio.Future[Receipt | None]]

READER_THREADS: Final = 2


class DatabaseThreads:
    def __init__(self) -> None:
        self._readers = ThreadPoolExecutor(READER_THREADS, "table-reader")
        self._writer = ThreadPoolExecutor(1, "table-writer")
        self._queue: list[Queued] = []
        self._draining = False

    async def read(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await _run(self._readers, metrics.READING, lambda: work(*arguments))

    async def write(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await _run(self._writer, metrics.WRITING, lambda: work(*arguments))

    async def append(self, change: Change) -> Receipt | None:
        """Commit a change, with whatever else is waiting. None if its version was taken."""
        receipt: asyncio.Future[Receipt | None] = asyncio.get_running_loop().create_future()
        self._queue.append((change, receipt))
        PAGES.move_being_saved = receipt
        if not self._draining:
            self._draining = True
            spawn(self._drain())
        # Shielded, since a cancelled future would leave the rest of its batch unanswered.
        return await asyncio.shield(receipt)

    async def _drain(self) -> None:
        while self._queue:
            # Every process takes tables in the same order, so two batches cannot deadlock.
            batch, self._queue = sorted(self._queue, key=lambda queued: queued[0].table_id), []
            with failures.surviving("Saving moves"):
                await self._commit(batch)
        self._draining = False

    async def _commit(self, batch: list[Queued]) -> None:
        try:
            with metrics.COMMIT_SECONDS.time():
                receipts = await self.write(commit.append, [change for change, _ in batch])
        except Exception as error:
            # Retry each change alone, so that only a faulty one fails. In an outage all would.
            if len(batch) == 1 or isinstance(error, OperationalError):
                for _, future in batch:
                    future.set_exception(error)
                return
            for queued in batch:
                await self._commit([queued])
        else:
            for (_, future), receipt in zip(batch, receipts, strict=True):
                future.set_result(receipt)


async def _run(threads: Executor, service: metrics.Service, work: Callable[[], Result]) -> Result:
    began = timezone.now()
    try:
        result = await asyncio.get_running_loop().run_in_executor(threads, _reconnecting, work)
    except TableGoneError:
        raise
    except DatabaseError as error:
        if is_outage(error):
            UPTIME.note_trouble(began)
        service.failed(error)
        raise
    service.worked()
    return result


def _reconnecting(work: Callable[[], Result]) -> Result:
    """Runs `work`, once more if the thread's connection was broken by a restart of the database.

    Trying again is safe: every write here is keyed by a version or by its command.
    """
    held = connection.connection
    try:
        return work()
    except DatabaseError:
        was_broken = getattr(held, "closed", False)
        connection.close()
        if not was_broken:
            raise
    if pool := getattr(connection, "pool", None):
        # Replace the pool's other connections now. It would find them broken one by one, slowly.
        pool.check()
    return _reconnecting(work)
