"""What open pages cost, how soon they show news, and what a rush of visitors does to a move.

Given the folder of another checkout, it also measures the rushes there, for comparison.
"""

import asyncio
import re
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from benchmarks.moves.browsers import PING
from benchmarks.moves.load import cpu_seconds
from tests.support.open_page import OpenPage
from tests.support.player import play_round
from tests.support.site import COMMAND, Site
from tests.support.visitor import Visitor, seated

PEOPLE: Final = 100
SECONDS: Final = 10
CHANGES: Final = 8
ENDLESS: Final = {"first": "host", "scoring": "penalty", "target": 1000}
# Of a browser's first visit, besides the files that its pages name.
FIRST_VISIT: Final = ("/manifest.webmanifest", "/static/service-worker.js", "/offline/unavailable")


def report(measure: str, value: float, unit: str) -> None:
    print(f"{measure:66} {value:8.1f} {unit}", flush=True)


@asynccontextmanager
async def new_site(command: Sequence[str]) -> AsyncIterator[Any]:
    with TemporaryDirectory() as folder:
        async with Site(Path(folder), command=command, from_scratch=True) as site:
            yield site


async def cpu_of(site: Any, work: Awaitable[object]) -> float:
    before = cpu_seconds([site.process.pid])
    await work
    return cpu_seconds([site.process.pid]) - before


async def fetch(site: Any, paths: Sequence[str], cookie: str = "", address: int = 1) -> None:
    """On one connection, from that loopback address, and more cheaply than an HTTP library."""
    source = f"127.0.0.{address}", 0
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port, local_addr=source)
    try:
        for path in paths:
            head = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip, br\r\nCookie: {cookie}"
            writer.write(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", answer)
            assert length, answer
            assert answer.startswith(b"HTTP/1.1 200"), (path, answer)
            await reader.readexactly(int(length[1]))
    finally:
        writer.close()


class Bystanders:
    """Two people at another table, who move twenty times a second."""

    def __init__(self, players: list[Any]) -> None:
        self._players = players

    async def median_move_ms(self, meanwhile: Awaitable[object]) -> float:
        work, delays = asyncio.ensure_future(meanwhile), []
        while not work.done():
            mover = next((each for each in self._players if each.state["legal"]), self._players[0])
            began = time.perf_counter()
            version = (await mover.do((mover.state["legal"] or ["start"])[0]))["version"]
            for player in self._players:
                await player.until(lambda state, version=version: state["version"] == version)
            delays.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.05)
        await work
        return statistics.median(delays)


async def returning_player(site: Any) -> Any:
    """With a club, three finished games, and five in play."""
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    await rosa.post("/api/clubs", json={"name": "Sunday cards"})
    for _ in range(3):
        await play_round(*await seated([rosa], "smart"))
    for days in (1, 2, 3, 7, None):
        await seated([rosa, sam], days=days)
    await site.hang_up()
    return rosa


async def rushes(command: Sequence[str]) -> None:
    async with new_site(command) as site:
        rosa = await returning_player(site)
        cookie, table = (
            rosa.headers["Cookie"],
            Bystanders(await site.game(["human"] * 2, rules=ENDLESS)),
        )
        await asyncio.sleep(6)  # until the jobs that those games left are done
        await fetch(site, ["/"] * 5, cookie)
        home = await cpu_of(site, fetch(site, ["/"] * 100, cookie))
        report("A returning player's home page", 10 * home, "ms of CPU")
        idle = await table.median_move_ms(asyncio.sleep(3))
        report("A move, with nothing else going on", idle, "ms")

        async def flood() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS):
                    await asyncio.gather(*(fetch(site, ["/"] * 9999, cookie) for _ in range(40)))

        async def visit_meanwhile() -> None:
            for _ in range(4):
                await asyncio.sleep(0.5)
                began = time.perf_counter()
                await fetch(site, ["/"], address=2)
                waits.append(1000 * (time.perf_counter() - began))

        waits: list[float] = []
        busy = await table.median_move_ms(asyncio.gather(flood(), visit_meanwhile()))
        report("A move, while one visitor keeps 40 requests open", busy / idle, "x idle")
        report("Another visitor's page meanwhile", statistics.median(waits), "ms")
        await fetch(site, ["/"], cookie)

        html = (await site.request("GET", "/")).text
        paths = ["/", *dict.fromkeys(re.findall('"(/static/[^"]+)"', html)), *FIRST_VISIT]
        await fetch(site, paths)
        visits = asyncio.gather(*(fetch(site, paths, address=2 + n) for n in range(30)))
        cpu = asyncio.create_task(cpu_of(site, visits))
        busy = await table.median_move_ms(cpu)
        report(
            f"Thirty first visits at once, of {len(paths)} requests each",
            1000 * cpu.result(),
            "ms of CPU",
        )
        report("A move meanwhile", busy / idle, "x idle")

        for people in 5, 50:
            tokens = [await site.guest() for _ in range(people)]
            async with site.browser(timeout=60) as client:
                headers = [{"Authorization": f"Bearer {token}"} for token in tokens]
                began = time.perf_counter()
                asked = (client.post("/api/lobby/quick", headers=each) for each in headers)
                busy = await table.median_move_ms(asyncio.gather(*asked))
            report(
                f"{people} people press Play someone now",
                1000 * (time.perf_counter() - began),
                "ms",
            )
            report("A move meanwhile", busy / idle, "x idle")


async def share_of_a_core(
    site: Any, pages: list[Any], each_second: Callable[[], Awaitable[object]]
) -> float:
    """Each page pings every sixth second, as a browser does on a quiet line."""

    async def live() -> None:
        for second in range(SECONDS):
            for page in pages[second % 6 :: 6]:
                await page.socket.send(PING)
            await asyncio.gather(each_second(), asyncio.sleep(1))

    return 100 * await cpu_of(site, live()) / SECONDS


async def open_pages() -> None:
    async with new_site(COMMAND) as site:
        people = [await Visitor.guest(site, f"Player {n}") for n in range(PEOPLE)]
        host, numbers = people[0], count()
        club = (await host.post("/api/clubs", json={"name": "Club"})).json()["code"]
        event = (await host.post(f"/api/clubs/{club}/tournaments", json={})).json()["code"]
        for person in people:
            await person.post(f"/api/tournaments/{event}/join")

        async def chat() -> str:
            text = f"Line {next(numbers)}."
            await host.post(f"/c/{club}/chat", data={"text": text, "key": text})
            return text

        async def rename() -> str:
            name = f"Name {next(numbers)}"
            await host.post("/account", data={"name": name, "face": ""})
            return name

        async def rename_the_club() -> str:
            name = f"Club {next(numbers)}"
            await host.post(f"/c/{club}/manage", data={"club_name": name})
            return name

        async def list_a_table() -> str:
            (player,) = await seated([host], "human", deal=False, days=1)
            await player.do("list")
            return str(player.code)

        for _ in range(50):
            await chat()
        for name, path, change in (
            ("home", "/", rename_the_club),
            ("a club", f"/c/{club}", chat),
            ("a tournament", f"/tournaments/{event}", rename),
            ("the lobby", "/lobby", list_a_table),
        ):
            pages = await asyncio.gather(*(OpenPage.open(person, path) for person in people))
            await asyncio.sleep(4)
            quiet = await share_of_a_core(site, pages, lambda: asyncio.sleep(0))
            report(f"{PEOPLE} people on {name}, where nothing happens", quiet, "% of a core")
            if change is chat:
                talking = await share_of_a_core(site, pages, chat)
                report("The same, with a line of chat each second", talking, "% of a core")
            delays = []
            for _ in range(CHANGES):
                began, text = time.perf_counter(), await change()
                await asyncio.gather(*(page.shows(text) for page in pages))
                delays.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.5)
            report(
                "From asking for a change until all of them show it",
                statistics.median(delays),
                "ms",
            )
            await asyncio.gather(*(page.close() for page in pages))


async def main() -> None:
    for folder in sys.argv[1:]:
        print(f"In {folder}")
        await rushes([f"{folder}/.venv/bin/python", f"{folder}/manage.py"])
    print("In this checkout")
    await rushes(COMMAND)
    await open_pages()


if __name__ == "__main__":
    asyncio.run(main())
