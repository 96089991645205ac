"""Everyone arrives at once, as after a restart, and faster than the database can answer."""

import asyncio
import signal
from contextlib import asynccontextmanager

import psutil
import psycopg
import pytest
import websockets

from game.live.hub import ARRIVALS_AT_ONCE
from tests.support.services import PostgreSQL
from tests.support.site import Site
from tests.support.waiting import until

CROWD = 3 * ARRIVALS_AT_ONCE


@pytest.fixture(scope="module")
async def site(tmp_path_factory):
    postgres = PostgreSQL(migrated=True)
    postgres.start()
    try:
        async with Site(tmp_path_factory.mktemp("rush"), DATABASE_URL=postgres.url) as site:
            yield site
    finally:
        postgres.stop()
        postgres.remove()


async def until_serving(site, sockets):
    await until(lambda: f"kings_corner_sockets {sockets}.0" in site.metrics())


@asynccontextmanager
async def held_up_crowd(site):
    """Spectators' handshakes, all made in one instant, while no table can be read."""
    code = await site.table(await site.guest(), ["human", "human"])
    url = f"ws://127.0.0.1:{site.port}/ws/tables/{code}"

    def connections():
        own = psutil.Process().net_connections()
        return sum(each.raddr[1:] == (site.port,) and each.status == "ESTABLISHED" for each in own)

    await until_serving(site, 0)
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute("LOCK TABLE game_table")
        site.process.send_signal(signal.SIGSTOP)
        crowd = [asyncio.ensure_future(websockets.connect(url, proxy=None)) for _ in range(CROWD)]
        await until(lambda: connections() == CROWD)
        site.process.send_signal(signal.SIGCONT)
        await until_serving(site, CROWD)
        await until(lambda: any(handshake.done() for handshake in crowd))
        yield crowd


async def test_only_a_few_are_let_in_ahead_of_their_first_frame_and_then_everyone_is(site):
    async with held_up_crowd(site) as crowd:
        done, _ = await asyncio.wait(crowd, timeout=0.5)
        assert len(done) < 2 * ARRIVALS_AT_ONCE
    for socket in await asyncio.gather(*crowd):
        assert '"type":"state"' in await socket.recv()
        await socket.close()
    assert site.take_log() == ""


async def test_those_who_give_up_waiting_leave_the_queue(site):
    async with held_up_crowd(site) as crowd:
        done, waiting = await asyncio.wait(crowd, timeout=0.5)
        for handshake in waiting:
            handshake.cancel()
        # Daphne itself would let them go after ten seconds.
        await until(lambda: f"kings_corner_sockets {len(done)}.0" in site.metrics(), 8)
        assert site.take_log() == ""
    for handshake in done:
        assert '"type":"state"' in await handshake.result().recv()
        await handshake.result().close()


async def test_a_crowd_at_a_table_that_is_stuck_keeps_nobody_else_out(site):
    host, _ = await site.game(["human", "human"])
    elsewhere = await site.table(await site.guest(), ["human", "human"])
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute("LOCK TABLE game_logrow IN SHARE MODE")
        move = asyncio.create_task(host.do("end"))
        await until(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        crowd = [asyncio.create_task(site.connect(host.code)) for _ in range(CROWD)]
        await until_serving(site, 2 + CROWD)
        async with asyncio.timeout(10):
            assert (await site.connect(elsewhere)).state["phase"] == "waiting"
        assert not move.done()
    await asyncio.gather(move, *crowd)
    await site.hang_up()
    assert site.take_log() == ""
