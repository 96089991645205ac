"""The faults. Each breaks something, and mends it before it returns."""

import asyncio
import os
import signal
from random import Random

import psycopg

from tests.support.faults.bots import Bot
from tests.support.faults.workload import CLOCK
from tests.support.waiting import until

# While `full_disk` has a row, PostgreSQL refuses every write as it would for want of room.
REFUSE_WRITES = """
CREATE TABLE full_disk ();
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF EXISTS (SELECT FROM full_disk) THEN RAISE disk_full; END IF;
    RETURN NULL;
END $$;
"""
# Each is committed by itself. Holding one table's lock while waiting for another's would deadlock
# with the servers' jobs.
ADD_TRIGGERS = """
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE tablename ~ '^(game|accounts)_' LOOP
        EXECUTE 'CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON ' || name
            || ' EXECUTE FUNCTION refuse()';
        COMMIT;
    END LOOP;
END $$;
"""
PAST_THE_CLOCK = CLOCK + 4


class Faults:
    def __init__(self, cluster, work, seed, clock, tunnel_mode):
        self.clock, self.tunnel_mode = clock, tunnel_mode
        with psycopg.connect(cluster.postgres.url, autocommit=True) as database:
            database.execute(REFUSE_WRITES)
            database.execute(ADD_TRIGGERS)
        self.cluster, self.work, self.luck = cluster, work, Random(seed)

    def plan(self, count):
        """Every kind of fault comes once before any comes again."""
        kinds = [
            self.kill_a_server,
            self.kill_both_servers,
            self.restart_in_turn,
            self.restart_redis,
            self.freeze_redis,
            self.crash_postgresql,
            self.cut_clients_off,
            self.suspend_both_servers,
            self.fill_the_disk,
            self.cut_the_tunnel,
            self.set_the_clock_wrong,
        ]
        return [f for _ in range(count) for f in self.luck.sample(kinds, len(kinds))][:count]

    async def kill_a_server(self):
        site = self.luck.choice(self.cluster.sites)
        site.kill()
        await self.work.until_it_goes_on()
        await site.start()

    async def kill_both_servers(self):
        await asyncio.gather(*(site.restart() for site in self.cluster.sites))

    async def restart_in_turn(self):
        for site in self.cluster.sites:
            site.process.terminate()
            assert await asyncio.to_thread(site.process.wait, 20) == 0
            await site.start()

    async def restart_redis(self):
        self.cluster.redis.stop()
        await self.work.until_a_split_table_goes_on()
        await self.cluster.redis.start()

    async def freeze_redis(self):
        os.kill(self.cluster.redis.pid, signal.SIGSTOP)
        await self.work.until_a_split_table_goes_on()
        await asyncio.sleep(self.luck.choice([0, 0, 6]))
        os.kill(self.cluster.redis.pid, signal.SIGCONT)

    async def crash_postgresql(self):
        await asyncio.to_thread(self.cluster.postgres.stop, "immediate")
        await asyncio.sleep(self.luck.choice([0, 1, 6]))
        await asyncio.to_thread(self.cluster.postgres.start)

    async def cut_clients_off(self):
        playing = [bot for bot in self.work.bots if bot.is_connected()]
        for bot in self.luck.sample(playing, len(playing) // 2):
            bot.cut_off()

    async def suspend_both_servers(self):
        for site in self.cluster.sites:
            site.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(PAST_THE_CLOCK)
        for site in self.cluster.sites:
            site.process.send_signal(signal.SIGCONT)

    async def fill_the_disk(self):
        self.cluster.sql("INSERT INTO full_disk DEFAULT VALUES RETURNING 1")
        await asyncio.sleep(PAST_THE_CLOCK)
        self.cluster.sql("DELETE FROM full_disk RETURNING 1")

    async def cut_the_tunnel(self):
        self.tunnel_mode.write_text("dead line")
        self.work.can_connect.clear()
        for bot in filter(Bot.is_connected, self.work.bots):
            bot.cut_off()
        await asyncio.sleep(PAST_THE_CLOCK)
        self.tunnel_mode.write_text("working")
        self.work.can_connect.set()

    async def set_the_clock_wrong(self):
        days = self.luck.choice([400, -400])
        for jump in days, -days:
            self.clock.skip(days=jump)
            await until(self._has_heard_of_the_jump, 30)
            await self.work.until_it_goes_on()

    def _has_heard_of_the_jump(self):
        ((worked_at,),) = self.cluster.sql("SELECT worked_at FROM game_heartbeat")
        return abs((worked_at - self.clock.now()).days) < 2
