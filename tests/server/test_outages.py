"""A real site that is stopped, suspended, out of room or wrong about the time."""

import asyncio
import signal
import socket
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from game.registry import PERIODIC_JOBS
from tests.support.moving_clock import SystemClock
from tests.support.site import Site, patched_after_setup
from tests.support.visitor import Visitor
from tests.support.waiting import until

JOBS_AT_ONCE = """
from game.jobs.runner import POLLERS
POLLERS["periodic"] = POLLERS["periodic"]._replace(seconds=1.5)
"""


async def suspend(site, over):
    site.process.send_signal(signal.SIGSTOP)
    await over()
    site.process.send_signal(signal.SIGCONT)


async def fill_the_disk(site, over):
    process = psutil.Process(site.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    process.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))
    assert await site._players[0].refusal("end") == "unavailable"
    assert (await site.request("GET", "/healthz")).status_code == 503
    await over()
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


async def stop(site, over):
    site.kill()
    await over()
    await site.start()


async def test_no_fault_over_a_deadline_costs_the_turn(tmp_path):
    async def check(fault):
        async with Site(tmp_path / fault.__name__) as site:
            host, _ = await site.game(["human", "human"], clock=5)
            await until(lambda: site.sql("SELECT 1 FROM game_heartbeat"))
            deadline = datetime.fromisoformat(host.state["deadline"]) + timedelta(seconds=1)
            await fault(site, lambda: until(lambda: datetime.now(UTC) > deadline))
            await until(lambda: site.sql("SELECT 1 FROM game_logrow WHERE entry LIKE '%extended%'"))
            back = await site.connect(host.code, host.token)
            assert (back.state["turn"], back.state["seats"][0]["missed_turns"]) == (0, 0)
            assert datetime.fromisoformat(back.state["deadline"]) > deadline + timedelta(seconds=15)
            assert (await back.do("end"))["turn"] == 1
            assert (await site.request("GET", "/healthz")).status_code == 200

    await asyncio.gather(*map(check, (suspend, fill_the_disk, stop)))


@pytest.mark.parametrize("days", [400, -400])
async def test_a_start_with_the_clock_a_year_out_deletes_nothing_and_skips_no_backup(
    tmp_path, days
):
    def backups():
        return len(list(tmp_path.glob("data/backups/*.backup")))

    clock = SystemClock(tmp_path)
    command = patched_after_setup(clock.patch + JOBS_AT_ONCE)
    jobs = [(len(PERIODIC_JOBS),)]
    async with Site(tmp_path, command=command) as site:
        rosa = await Visitor.guest(site, "Rosa")
        waiting = await rosa.table(["human"] * 2)
        await until(lambda: backups() == 1)
        site.kill()
        for count, jump in enumerate((days, -days), 2):
            clock.skip(days=jump)
            if count == 2:
                await site.start()
            await until(lambda count=count: backups() == count, 40)
            await until(lambda: site.sql("SELECT count(*) FROM game_periodicjob") == jobs)
            assert (await rosa.connect(waiting)).state["you"] == 0
        tomorrow = f"{datetime.now(UTC) + timedelta(days=1, hours=1):%Y-%m-%d %H}"
        await until(
            lambda: not site.sql("SELECT 1 FROM game_periodicjob WHERE due_at > ?", tomorrow)
        )


async def test_the_hubs_loops_outlive_any_exception(tmp_path):
    bug = patched_after_setup("""
from game.live import hub
hub.SWEEP_SECONDS, send, failures = 0.1, hub.Hub._send_notice, iter(range(5))
def fail_at_first(self, text):
    for _ in failures:
        raise KeyError
    return send(self, text)
hub.Hub._send_notice = fail_at_first
""")
    async with Site(tmp_path, command=bug) as site:
        await until(lambda: "Looking for changes failed" in (tmp_path / "log").read_text())
        (host,) = await site.game(["human", "easy"])
        site.sql(
            "INSERT INTO game_sitesettings (notice, registered_only, lobby) VALUES ('Hi', 0, 1)"
        )
        await host.until_told("notice")


async def test_past_the_sockets_that_windows_can_watch_new_ones_are_refused(tmp_path):
    few = patched_after_setup("from game.server import daphne; daphne.MOST_CONNECTIONS = 20")
    async with Site(tmp_path, command=few) as site:
        (host,) = await site.game(["human", "easy"])
        with ExitStack() as opened:
            for _ in range(30):
                last = opened.enter_context(socket.create_connection(("127.0.0.1", site.port), 10))
            assert await asyncio.to_thread(last.recv, 1) == b""
            await host.do("end")
        assert 'limit="connections"' in site.metrics()
        assert (await site.request("GET", "/healthz")).status_code == 200
