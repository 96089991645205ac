"""Fifty people, each at a table with three computers: how long their moves and the replies take."""

import asyncio
import json
import secrets
import statistics
import time
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory
from typing import Final

import httpx
from websockets.asyncio.client import connect

from benchmarks.moves import guests
from benchmarks.moves.load import cpu_seconds, p99_ms
from benchmarks.servers import running_site

PEOPLE: Final = 50
SECONDS: Final = 30
SECONDS_TO_DECIDE: Final = 1.0  # on average, which is quicker than a person


async def play(
    http: httpx.AsyncClient, session: str, level: str, moves: list[float], replies: list[float]
) -> None:
    token, luck, url = secrets.token_hex(16), Random(session), str(http.base_url).rstrip("/")
    cookie = {"Cookie": f"kings_corner_csrf={token}; kings_corner_session={session}"}
    await asyncio.sleep(10 * luck.random())
    while True:
        body = {"seats": ["human", level, level, level]}
        made = await http.post("/api/tables", json=body, headers=cookie | {"X-CSRFToken": token})
        address = f"{url.replace('http', 'ws')}/ws/tables/{made.json()['code']}"
        async with connect(address, additional_headers=cookie | {"Origin": url}, proxy=None) as ws:
            version, since, waits = 0, 0.0, list[float]()
            async for text in ws:
                frame = json.loads(text)
                if frame["type"] != "state" or frame["version"] == version:
                    continue
                waits.append(time.perf_counter() - since)
                if frame["phase"] == "finished":
                    break
                version, waits = frame["version"], replies
                if frame["legal"] or frame["phase"] == "waiting":
                    await asyncio.sleep(2 * SECONDS_TO_DECIDE * luck.random())
                    action = luck.choice(frame["legal"] or [{"type": "start"}])
                    await ws.send(json.dumps({**action, "version": version, "id": str(version)}))
                    waits = moves
                since = time.perf_counter()


async def measure(level: str) -> None:
    moves: list[float] = []
    replies: list[float] = []
    with TemporaryDirectory() as data, running_site(data) as site:
        sessions = guests.session_keys(site, PEOPLE)
        before = cpu_seconds([site.process.pid])
        async with httpx.AsyncClient(base_url=site.url, trust_env=False, timeout=60) as http:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS):
                    await asyncio.gather(*(play(http, s, level, moves, replies) for s in sessions))
        cores = (cpu_seconds([site.process.pid]) - before) / SECONDS
    print(f"{level}: {cores:.2f} cores")
    for name, times in (("people's moves", moves), ("computers' plays, with the pause", replies)):
        median = 1000 * statistics.median(times)
        print(f"  {len(times)} {name}: median {median:.1f} ms, p99 {p99_ms(times):.0f} ms")


if __name__ == "__main__":
    for each in ("wily", "expert"):
        asyncio.run(measure(each))
