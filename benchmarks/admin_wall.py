"""What the admin's first page costs the server while 2,000 tables are being played."""

import asyncio
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Final
from urllib.parse import urlsplit

import httpx
import psutil

from benchmarks.moves import guests, load
from benchmarks.moves.scenarios import BUSY_RATE, MANY_TABLES
from benchmarks.moves.tables import OurTable, Table
from benchmarks.pages import report
from benchmarks.servers import Server, running_site
from tests.support.open_page import OpenPage

SECONDS, PAIRS = 10, 4
PROMOTE: Final = "User.objects.filter(pk=1).update(is_staff=True, is_superuser=True)"


def make_admin(site: Server, http: httpx.AsyncClient) -> Any:
    """As much of a `Visitor` as an `OpenPage` needs."""
    headers = {"Cookie": f"kings_corner_session={guests.session_keys(site, 1)[0]}"}
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", PROMOTE]
    subprocess.run(command, env=site.environment, check=True)
    return SimpleNamespace(
        get=lambda path: http.get(site.url + path, headers=headers),
        headers=headers,
        site=SimpleNamespace(url=site.url, port=urlsplit(site.url).port),
    )


async def play(site: Server, tables: list[Table], seed: int) -> tuple[float, list[float]]:
    """The server's share of a core, in percent, and the moves' delays."""
    process = psutil.Process(site.process.pid)
    before, began = sum(process.cpu_times()[:2]), time.perf_counter()
    delays = await load.play(tables, BUSY_RATE, SECONDS, seed=seed)
    return 100 * (sum(process.cpu_times()[:2]) - before) / (time.perf_counter() - began), delays


async def compare(site: Server, tables: list[Table], admin: Any, path: str) -> None:
    """Stretches with the page closed and open take turns, so that any drift falls on both."""
    closed, opened, pushes = [], [], 0
    for seed in range(PAIRS):
        closed.append(await play(site, tables, seed))
        page = await OpenPage.open(admin, path)
        pushes -= page.received
        opened.append(await play(site, tables, seed))
        pushes += page.received
        await page.close()
    print(path)
    for name, stretches in (("closed", closed), ("open", opened)):
        shares = " ".join(f"{share:.1f}" for share, _ in stretches)
        mean = statistics.mean(share for share, _ in stretches)
        report(f"  The server with the page {name} ({shares})", mean, "% of a core")
        delays = [delay for _, each in stretches for delay in each]
        report("    A move's median delay", 1000 * statistics.median(delays), "ms")
        report("    Its 99th percentile", load.p99_ms(delays), "ms")
    report("  Pushes to the page", pushes / (PAIRS * SECONDS), "a second")
    began = time.perf_counter()
    (await admin.get(path)).raise_for_status()
    report("  Loading the page", 1000 * (time.perf_counter() - began), "ms")


async def main() -> None:
    with TemporaryDirectory() as data, running_site(data) as site:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            admin = make_admin(site, http)
            async with load.seated(OurTable, [site], MANY_TABLES) as tables:
                await play(site, tables, PAIRS)
                for path in ("/admin/", "/admin/?q=Player+1"):
                    await compare(site, tables, admin, path)


if __name__ == "__main__":
    asyncio.run(main())
