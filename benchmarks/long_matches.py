"""What it costs to open a table, a replay, a review and the admin's page, as a match grows."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, Final

from tests.support.player import play_round
from tests.support.site import Site
from tests.support.visitor import Visitor, copy_table, table_id

SHORT_ROWS, LONG_ROWS = 2_000, 20_000
SAMPLES: Final = 15


@dataclass(frozen=True)
class Timings:
    """Medians, in milliseconds."""

    rounds: int
    open_cold: float
    replay: float
    review: float
    admin_page: float


async def measure() -> tuple[Timings, Timings]:
    """For the short match, and for the one that is ten times as long."""
    with TemporaryDirectory() as folder:
        async with Site(Path(folder)) as site:
            admin = await Visitor.staff(site)
            codes = [await _play(site, rows) for rows in (SHORT_ROWS, LONG_ROWS)]
            await site.hang_up()
            await _time(site, admin, codes[0])  # starts the worker that reviews
            short, long = [await _time(site, admin, copy_table(site, c, 1)[0]) for c in codes]
            return short, long


def report(short: Timings, long: Timings) -> None:
    print(f"{'':18} {short.rounds:4} rounds {long.rounds:4} rounds  ratio")
    for name in ("open_cold", "replay", "review", "admin_page"):
        few, many = getattr(short, name), getattr(long, name)
        print(f"{name:18} {few:8.1f} ms {many:8.1f} ms {many / few:6.2f}", flush=True)


async def _play(site: Any, rows: int) -> str:
    """Plays until the log has that many rows, and stops at the end of a round."""
    rules = {"scoring": "penalty", "target": 1000}
    players = await site.game(["human", "human"], rules=rules)
    while (state := await play_round(*players))["version"] < rows:
        assert state["phase"] == "scored", f"The match ended after {state['version']} rows."
        await players[state["host"]].do("start")
        for player in players:
            await player.until(lambda seen, was=state["round"]: seen["round"] > was)
            player.frames.clear()
    return str(players[0].code)


async def _time(site: Any, admin: Any, code: str) -> Timings:
    table = table_id(site, code)
    (rounds,) = site.sql("SELECT count(*) FROM game_round WHERE table_id = ?", table)[0]
    # Copies, since a table stays in memory once it has been opened.
    copies = copy_table(site, code, SAMPLES)
    async with site.browser(cookies=admin.cookies, timeout=60) as browser:

        async def get(path: str) -> None:
            (await browser.get(path)).raise_for_status()

        last = (f"/t/{code}/rounds/{rounds - back}" for back in range(SAMPLES))
        replays = [(await browser.get(path)).headers["location"] for path in last]
        return Timings(
            rounds,
            await _median_ms(site.connect, copies),
            await _median_ms(get, replays),
            await _median_ms(get, (f"{path}/review" for path in replays)),
            await _median_ms(get, [f"/admin/game/table/{table}/change/"] * SAMPLES),
        )


async def _median_ms(request: Callable[[str], Awaitable[object]], targets: Iterable[str]) -> float:
    times = []
    for target in targets:
        began = time.perf_counter()
        await request(target)
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


if __name__ == "__main__":
    report(*asyncio.run(measure()))
