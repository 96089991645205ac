"""Worker processes for computers, hints and reviews, so that they never hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Final, TypeVar, TypeVarTuple

from game.common.errors import RefusedError
from game.common.messages import msg

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Workers:
    """A pool of processes with a bounded queue. It starts at the first job, and again if killed."""

    def __init__(self, count: int, niceness: int, most_waiting: int) -> None:
        self._count, self._niceness = count, niceness
        self._room = threading.BoundedSemaphore(most_waiting)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def submit(
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Future[Result]:
        if not self._room.acquire(blocking=False):
            raise RefusedError("rate_limited", msg("The computer is busy. Try again in a moment."))
        with self._lock:
            try:
                future = self._started().submit(work, *arguments)
            except BrokenProcessPool:
                self._pool = None
                future = self._started().submit(work, *arguments)
        future.add_done_callback(lambda _: self._room.release())
        return future

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        try:
            return await asyncio.wrap_future(self.submit(work, *arguments))
        except BrokenProcessPool:
            return await asyncio.wrap_future(self.submit(work, *arguments))

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        # Not forked, or a worker would hold every socket of the server's open.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(
            self._count, context, _begin, (self._niceness,)
        )
        return self._pool


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
    os._exit(0)


_CORES: Final = min(2, os.cpu_count() or 1)
TURNS: Final = Workers(count=_CORES, niceness=5, most_waiting=10_000)
# Expert's long thoughts. When these are all taken, it plays at once by its quick judgment.
THINKING: Final = Workers(count=_CORES, niceness=19, most_waiting=_CORES + 1)
REVIEWS: Final = Workers(count=1, niceness=19, most_waiting=64)
