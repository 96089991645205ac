"""What one more spectator costs the server, at a table with few and with many."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from benchmarks.moves.load import cpu_seconds
from tests.support.site import Site

CROWDS: Final = (50, 500)
VISITS: Final = 300


async def measure() -> list[float]:
    """Milliseconds of CPU for a guest to join each crowd and leave it."""
    costs = []
    with TemporaryDirectory() as folder:
        async with Site(Path(folder)) as site, site.browser() as browser:
            made = [await browser.post("/api/guests", json={"name": "A"}) for _ in range(800)]
            tokens = [each.json()["token"] for each in made]
            for crowd in CROWDS:
                host, _ = await site.game(["human", "human"])
                await host.do("chat", text="Hello")
                for token in tokens[:crowd]:
                    await site.connect(host.code, token)
                before = cpu_seconds([site.process.pid])
                for token in tokens[-VISITS:]:
                    visitor = await site.connect(host.code, token)
                    await visitor.until_told("chat")
                    await visitor.close()
                costs.append(1000 * (cpu_seconds([site.process.pid]) - before) / VISITS)
                await site.hang_up()
                # Presence lingers, and its ending belongs to this crowd.
                await asyncio.sleep(4)
    return costs


def report(costs: list[float]) -> None:
    for crowd, cost in zip(CROWDS, costs, strict=True):
        print(f"A spectator joining {crowd}: {cost:.2f} ms of CPU")
    print(f"Many to few: {costs[1] / costs[0]:.2f}", flush=True)


if __name__ == "__main__":
    report(asyncio.run(measure()))
