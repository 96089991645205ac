"""What an idle site costs with many slow games waiting, against the same site with one.

scripts/uv run python -m benchmarks.idle_slow_games [GAMES] [SECONDS]
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import psutil

from tests.support.site import Site
from tests.support.visitor import copy_table
from tests.support.waiting import until

MOST_PERCENT: Final = 2


async def percent_of_a_core(site: Any, seconds: int) -> float:
    process = psutil.Process(site.process.pid)
    process.cpu_percent()
    await asyncio.sleep(seconds)
    return float(process.cpu_percent())


def copy_games(site: Any, code: str, copies: int) -> None:
    """Each copy has its own deadline in the index, and its own warning in the outbox."""
    copy_table(site, code, copies)
    with closing(sqlite3.connect(site.folder / "data/kings-corner.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO game_outboxmessage"
            " (consumer, table_id, version, details, attempts, due_at)"
            " SELECT m.consumer, t.id, m.version, m.details, 0, m.due_at"
            " FROM game_outboxmessage m JOIN game_table t ON t.id <> m.table_id"
        )


async def main(games: int = 100_000, seconds: int = 60) -> None:
    with TemporaryDirectory() as folder:
        async with Site(Path(folder)) as site:
            host, _ = await site.game(["human", "human"], days=3)
            await site.hang_up()
            await until(lambda: len(site.sql("SELECT 1 FROM game_outboxmessage")) == 1, 60)
            # Left out of both, since they run once a day.
            for job in ("tidy", "rebuild_checkpoints", "queue_reviews", "backup"):
                site.sql(
                    "INSERT OR REPLACE INTO game_periodicjob VALUES (?, '2999-01-01 00:00')", job
                )
            one = await percent_of_a_core(site, seconds)
            site.kill()
            copy_games(site, host.code, games - 1)
            await site.start()
            many = await percent_of_a_core(site, seconds)
            ((waiting,),) = site.sql("SELECT count(*) FROM game_table WHERE due_at IS NOT NULL")
    print(f"1 slow game: {one:.1f}% of a core")
    print(f"{waiting:,} slow games: {many:.1f}% of a core, {many / one:.2f} times as much")
    sys.exit(many >= MOST_PERCENT)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
