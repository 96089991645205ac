"""The measurements."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final
from urllib.parse import urlsplit

import psutil

from benchmarks.moves import browsers, load
from benchmarks.moves.load import Cost
from benchmarks.moves.tables import SEATS, OurTable, PeerTable, Table
from benchmarks.servers import Server, running, running_site
from tests.support.services import PostgreSQL, Redis

PEER: Final = Path(__file__).parent / "peer"
FEW_TABLES, MANY_TABLES = 200, 2000
QUIET_RATE, BUSY_RATE = 100, 300
RELOAD_RATE: Final = 5
SOAK_SAMPLES: Final = 15

RELAY, SQLITE = "Bare Daphne relay", "Kings Corner, SQLite"
POSTGRESQL, SPLIT = "Kings Corner, PostgreSQL + Redis", "Kings Corner, the same on two processes"
IN_MEMORY, FLAT_FILE = "boardgame.io, in memory", "boardgame.io, flat file"


@dataclass(frozen=True)
class Sample:
    kb_per_player: float
    delays: list[float]
    cpu_share: float  # of one core
    stolen_share: float


@dataclass(frozen=True)
class Crowd:
    few: Cost
    many: Cost
    soak: list[Sample]
    ping_cpu_ms: float
    restart_seconds: float


async def compare(
    seconds: float, tables: int = FEW_TABLES, only_sqlite: bool = False
) -> dict[str, Cost]:
    costs = {}
    last_frames: list[str] = []

    async def cost(kind: type[Table], *servers: Server, helpers: Sequence[int] = ()) -> Cost:
        async with load.seated(kind, servers, tables) as seated:
            last_frames[:] = sorted((table.last_text for table in seated), key=len)
            return await load.measure(seated, servers, helpers, QUIET_RATE, seconds)

    with TemporaryDirectory() as data, running_site(data) as site:
        costs[SQLITE] = await cost(OurTable, site)
    usual_frame = json.loads(last_frames[tables // 2]) | {"legal": [{"type": "end"}]}
    with running(
        [sys.executable, "-m", "benchmarks.moves.relay", json.dumps(usual_frame)]
    ) as relay:
        costs[RELAY] = await cost(Table, relay)
    if only_sqlite:
        return costs

    with ExitStack() as stack:
        postgres, redis = PostgreSQL(), Redis()
        postgres.start()
        stack.callback(postgres.remove)
        stack.callback(postgres.stop)
        await redis.start()
        stack.callback(redis.stop)
        data, sites = stack.enter_context(TemporaryDirectory()), []
        for name in (POSTGRESQL, SPLIT):
            sites.append(
                stack.enter_context(
                    running_site(data, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
                )
            )
            costs[name] = await cost(OurTable, *sites, helpers=[postgres.pid, redis.pid])

    _install_the_peer()
    with TemporaryDirectory() as files:
        for name, store in ((IN_MEMORY, []), (FLAT_FILE, [files])):
            with running(["node", str(PEER / "server.js"), *store], NODE_ENV="production") as peer:
                costs[name] = await cost(PeerTable, peer)
    return costs


async def crowd(seconds: float, soak_seconds: float, tables: int = MANY_TABLES) -> Crowd:
    with TemporaryDirectory() as data, running_site(data) as site:
        async with load.seated(OurTable, [site], FEW_TABLES) as seated:
            few = await load.measure(seated, [site], (), BUSY_RATE, seconds)

    with TemporaryDirectory() as data, running_site(data) as site:
        process = psutil.Process(site.process.pid)
        empty = process.memory_info().rss
        async with load.seated(OurTable, [site], tables) as seated:
            many = await load.measure(seated, [site], (), BUSY_RATE, seconds)
            soak = []
            async with browsers.pinging(seated):
                for number in range(1, SOAK_SAMPLES + 1):
                    theft, used = load.Theft(), load.cpu_seconds([process.pid])
                    began, stretch = time.perf_counter(), soak_seconds / SOAK_SAMPLES
                    delays = await load.play(seated, BUSY_RATE, stretch, RELOAD_RATE, seed=number)
                    share = (load.cpu_seconds([process.pid]) - used) / (time.perf_counter() - began)
                    kb = (process.memory_info().rss - empty) / 1000 / (tables * len(SEATS))
                    soak.append(Sample(kb, delays, share, theft.share()))
            ping = await load.ping_cpu_ms(seated, site, many.idle_share)

            began = time.perf_counter()
            site.process.kill()
            site.process.wait()
            with running_site(data, port=urlsplit(site.url).port or 0):
                await asyncio.gather(*map(_play_again, seated))
                restart = time.perf_counter() - began
    return Crowd(few, many, soak, ping, restart)


async def _play_again(table: Table) -> None:
    await table.connect()
    await table.move()


def _install_the_peer() -> None:
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=PEER, check=True, capture_output=True)
