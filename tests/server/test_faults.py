import psutil
import pytest

from tests.support.faults import workload
from tests.support.faults.harness import run_with_faults
from tests.support.player import play_round, position


@pytest.mark.timeout(420)
async def test_one_of_every_fault_loses_nothing(tmp_path):
    """The harness makes the checks. This only makes sure that it had something to check."""
    done, tally = await run_with_faults(tmp_path, count=11, seed=1)
    assert list(done.values()) == [1] * 11
    assert tally["extensions"]
    assert tally["matches"] > workload.LIVE_TABLES + workload.SLOW_GAMES


async def test_on_a_full_disk_moves_are_refused_until_there_is_room(own_site):
    host, friend = await own_site.game(["human", "human"])
    before, process = position(host.state), psutil.Process(own_site.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    # No file may grow, which is how a full disk looks from inside.
    own_site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    process.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))

    assert await host.refusal("end", id="tap") == "unavailable"
    assert await host.refusal("chat", text="Hello") == "unavailable"
    assert (await own_site.request("POST", "/api/guests", json={"name": "A"})).status_code == 503
    assert position((await own_site.connect(host.code, host.token)).state) == before

    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert (await host.do("end", id="tap"))["version"] == before["version"] + 1
    assert (await play_round(host, friend))["phase"] == "finished"
    assert own_site.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Database writing is working again" in own_site.take_log()
