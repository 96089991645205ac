"""Jobs run inside `serve`, across kills and several processes."""

from tests.support.cluster import running_cluster
from tests.support.site import Site, patched
from tests.support.waiting import until

# A consumer that notes each call, and hangs for as long as a file says so.
NOTING = """
import os, time
from datetime import timedelta
from game import apps
def ready(self, usual=apps.GameConfig.ready):
    usual(self)
    from game.jobs import outbox_delivery
    from game.store.outbox import CONSUMERS, Consumer
    outbox_delivery.LEASE = timedelta(seconds=3)
    def note(message, clock):
        print(message.table_id, message.version, file=open(os.environ["NOTES"], "a"), flush=True)
        while os.path.exists(os.environ["NOTES"] + ".hang"):
            time.sleep(0.05)
    CONSUMERS["noting"] = Consumer("turn_began", note)
apps.GameConfig.ready = ready
"""
UNDELIVERED = "SELECT 1 FROM game_outboxmessage WHERE consumer = 'noting'"


async def test_a_turn_that_ran_out_is_finished_after_a_kill_with_nobody_connected(own_site):
    host, _ = await own_site.game(["human", "human"], clock=5, pace="relaxed")
    await host.until(lambda state: state["timed_out"])
    own_site.kill()
    assert own_site.sql("SELECT waiting_for FROM game_table") == [("[]",)]
    await own_site.start()
    await until(lambda: own_site.sql("SELECT waiting_for FROM game_table") == [("[1]",)])


async def test_an_outbox_message_outlives_a_kill_in_the_middle_of_its_delivery(tmp_path):
    notes, hang = tmp_path / "notes", tmp_path / "notes.hang"
    for file in (notes, hang):
        file.touch()
    async with Site(tmp_path, command=patched(NOTING), NOTES=str(notes)) as site:
        await site.game(["human", "smart"])
        await until(notes.read_text)
        site.kill()
        hang.unlink()
        await site.start()
        await until(lambda: not site.sql(UNDELIVERED))
        assert notes.read_text().splitlines() == ["1 2", "1 2"]


async def test_two_processes_deliver_each_outbox_message_once(tmp_path):
    notes = tmp_path / "notes"
    async with running_cluster(tmp_path, command=patched(NOTING), NOTES=str(notes)) as cluster:
        for site in cluster.sites * 15:
            await site.game(["human", "smart"])
        await until(lambda: not cluster.sql(UNDELIVERED))
        assert sorted(notes.read_text().splitlines()) == sorted(f"{n} 2" for n in range(1, 31))
