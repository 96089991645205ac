"""The faults. Each breaks something, and mends it before it returns."""

import asyncio
import os
import signal
from random import Random


class Faults:
    def __init__(self, cluster, work, seed):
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
