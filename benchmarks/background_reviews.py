"""How long a move takes while the site reviews old rounds, beside when it has none to review."""

import asyncio
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from tests.support.player import play_round
from tests.support.site import Site, patched_after_setup
from tests.support.visitor import copy_table

SPELLS, SECONDS_EACH = 6, 5  # with reviews and without, in turn
BETWEEN_MOVES: Final = 0.01
# So that the job starts within a spell, and not minutes later.
EAGER: Final = """
from game.jobs import runner
runner.POLLERS["reviews"] = runner.POLLERS["reviews"]._replace(seconds=0.2)
"""


async def time_moves(site: Any) -> list[float]:
    times, until = [], time.monotonic() + SECONDS_EACH
    while time.monotonic() < until:
        players = await site.game(["human", "human"])
        state = players[0].state
        while state["phase"] == "playing":
            player = players[state["turn"]]
            await player.until(lambda seen, now=state["version"]: seen["version"] >= now)
            began = time.perf_counter()
            state = await player.do(player.state["legal"][0])
            times.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(BETWEEN_MOVES)
        await site.hang_up()
    return times


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with Site(Path(folder), command=patched_after_setup(EAGER)) as site:
            players = await site.game(["human", "human"])
            await play_round(*players)
            copy_table(site, players[0].code, 1000)
            times: dict[str, list[float]] = {"NULL": [], "finished_at": []}
            for due_at in [*times] * SPELLS:
                lacking = "id NOT IN (SELECT round_id FROM game_roundreview)"
                site.sql(f"UPDATE game_round SET due_at = {due_at} WHERE {lacking}")
                await asyncio.sleep(1)
                times[due_at] += await time_moves(site)
            print(site.sql("SELECT count(*) FROM game_roundreview")[0][0], "rounds were reviewed")
    for name, each in zip(("none to review", "reviewing"), times.values(), strict=True):
        cuts = statistics.quantiles(each, n=100)
        print(f"{name:15} {len(each)} moves   median {cuts[49]:.1f} ms   p99 {cuts[98]:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
