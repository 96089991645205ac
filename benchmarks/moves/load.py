"""Plays many tables at a steady rate, and watches what that costs the server."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random
from typing import Final

import httpx
import psutil

from benchmarks.moves.browsers import PING
from benchmarks.moves.tables import SEATS, Table
from benchmarks.servers import Server

AT_ONCE: Final = 16
MOVES_IN_A_ROUND: Final = 45
LITTLE_STOLEN: Final = 0.03
MOST_TRIES: Final = 2
SETTLING_SECONDS, SETTLED_SHARE = 4, 0.3


@dataclass(frozen=True)
class Cost:
    cpu_ms: float  # of the server, per move, less what it uses when idle
    helpers_cpu_ms: float  # the same for PostgreSQL and Redis
    idle_share: float  # of one core
    median_ms: float
    p99_ms: float
    stolen_share: float


class Theft:
    """The share of this machine's time that its host gave to others. It stretches every delay."""

    def __init__(self) -> None:
        self._before = psutil.cpu_times()

    def share(self) -> float:
        now = psutil.cpu_times()
        stolen: float = getattr(now, "steal", 0) - getattr(self._before, "steal", 0)
        return stolen / (sum(now) - sum(self._before))


@asynccontextmanager
async def seated(
    kind: type[Table], servers: Sequence[Server], count: int
) -> AsyncIterator[list[Table]]:
    """Tables at every stage of a round, so that rounds end as often as they would in time."""
    luck, urls = Random(0), [server.url for server in servers]

    async def begin(table: Table) -> None:
        await table.open()
        for _ in range(luck.randrange(MOVES_IN_A_ROUND)):
            await table.move()

    kind.prepare(servers[0], count)
    async with httpx.AsyncClient(base_url=urls[0], trust_env=False, timeout=60) as http:
        tables = [kind(http, urls) for _ in range(count)]
        await _a_few_at_a_time(begin, tables)
        try:
            await _until_settled(servers)
            yield tables
        finally:
            await asyncio.gather(*(table.close() for table in tables))


async def _until_settled(servers: Sequence[Server]) -> None:
    """Seconds after a table opens, jobs look for anyone to notify. That is not idle time."""
    pids = [server.process.pid for server in servers]
    await asyncio.sleep(2 * SETTLING_SECONDS)
    async with asyncio.timeout(300):
        while True:
            before = cpu_seconds(pids)
            await asyncio.sleep(SETTLING_SECONDS)
            if cpu_seconds(pids) - before < SETTLED_SHARE * SETTLING_SECONDS:
                return


async def play(
    tables: Sequence[Table], rate: int, seconds: float, reloads_a_second: int = 0, seed: int = 0
) -> list[float]:
    """Moves come at random moments, whether or not the server keeps up. Returns their delays."""
    luck, free, delays = Random(seed), list(tables), []
    vacancy = asyncio.Semaphore(len(tables))

    async def move() -> None:
        began = time.perf_counter()
        async with vacancy:
            table = free.pop(luck.randrange(len(free)))
            await table.move()
            delays.append(time.perf_counter() - began)
            if luck.random() < reloads_a_second / rate:
                await table.reload(luck.choice(SEATS))
            free.append(table)

    due = start = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        while (due := due + luck.expovariate(rate)) < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            moves.create_task(move())
    return delays


async def measure(
    tables: list[Table],
    servers: Sequence[Server],
    helpers: Sequence[int],
    rate: int,
    seconds: float,
) -> Cost:
    """The first try on an undisturbed machine, or else the least disturbed."""
    tries = []
    for _ in range(MOST_TRIES):
        tries.append(await _measure_once(tables, servers, helpers, rate, seconds))
        if tries[-1].stolen_share <= LITTLE_STOLEN:
            break
    return min(tries, key=lambda cost: cost.stolen_share)


async def _measure_once(
    tables: list[Table],
    servers: Sequence[Server],
    helpers: Sequence[int],
    rate: int,
    seconds: float,
) -> Cost:
    groups = [[server.process.pid for server in servers], helpers]

    async def shares(work: Awaitable[object]) -> list[float]:
        before, began = [cpu_seconds(pids) for pids in groups], time.perf_counter()
        await work
        took = time.perf_counter() - began
        return [(cpu_seconds(pids) - was) / took for pids, was in zip(groups, before, strict=True)]

    await play(tables, rate, 2)
    idle = await shares(asyncio.sleep(min(seconds, 10)))
    playing, theft = asyncio.create_task(play(tables, rate, seconds)), Theft()
    busy, delays = await shares(playing), playing.result()
    server, helping = (
        1000 * (b - i) * seconds / len(delays) for b, i in zip(busy, idle, strict=True)
    )
    return Cost(
        server, helping, idle[0], 1000 * statistics.median(delays), p99_ms(delays), theft.share()
    )


async def ping_cpu_ms(tables: list[Table], server: Server, idle_share: float) -> float:
    """A browser pings when it has heard nothing for a few seconds."""
    sockets = [socket for table in tables for socket in table.sockets.values()]
    before, began = cpu_seconds([server.process.pid]), time.perf_counter()
    for socket in sockets:
        await socket.send(PING)
        await asyncio.sleep(0.001)
    idle = idle_share * (time.perf_counter() - began)
    return 1000 * (cpu_seconds([server.process.pid]) - before - idle) / len(sockets)


def p99_ms(delays: list[float]) -> float:
    return 1000 * statistics.quantiles(delays, n=100)[-1]


def cpu_seconds(pids: Iterable[int]) -> float:
    total = 0.0
    for root in map(psutil.Process, pids):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


async def _a_few_at_a_time(work: Callable[[Table], Awaitable[None]], tables: list[Table]) -> None:
    waiting = iter(tables)

    async def worker() -> None:
        for table in waiting:
            await work(table)

    await asyncio.gather(*(worker() for _ in range(AT_ONCE)))
