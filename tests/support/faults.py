"""Plays many tables through two servers while breaking things, then checks that nothing was lost.

python -m tests.support.faults FAULTS [SEED]

The seed fixes the faults, their order and the players' habits. Timing is left to chance.
"""

import asyncio
import hashlib
import json
import os
import signal
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
import msgspec
from redis.asyncio import from_url

from game.protocol.state_frames import state_frame
from game.table.command_keys import command_key
from game.table.entries import Row
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity
from tests.support.bots import Bot
from tests.support.cluster import running_cluster
from tests.support.waiting import until

TABLES_AT_ONCE = 10
GAME_FIELDS = ("phase", "round", "turn", "hand", "stock", "piles", "legal", "results", "winners")


class Storm:
    def __init__(self, cluster, seed):
        self.cluster, self.seed = cluster, seed
        self.luck = Random(seed)
        self.bots = []
        self.is_over = False

    async def kill_a_server(self):
        site = self.luck.choice(self.cluster.sites)
        site.kill()
        await self._goes_on()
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
        await self._a_split_table_goes_on()
        await self.cluster.redis.start()

    async def freeze_redis(self):
        os.kill(self.cluster.redis.pid, signal.SIGSTOP)
        await self._a_split_table_goes_on()
        await asyncio.sleep(self.luck.choice([0, 0, 6]))
        os.kill(self.cluster.redis.pid, signal.SIGCONT)

    async def crash_postgresql(self):
        await asyncio.to_thread(self.cluster.postgres.stop, "immediate")
        await asyncio.sleep(self.luck.choice([0, 1, 6]))
        await asyncio.to_thread(self.cluster.postgres.start)

    async def cut_clients_off(self):
        playing = [bot for bot in self.bots if not bot.is_done()]
        for bot in self.luck.sample(playing, len(playing) // 2):
            bot.cut_off()

    async def run(self, faults):
        """Every kind of fault comes once before any comes again."""
        kinds = [self.kill_a_server, self.kill_both_servers, self.restart_in_turn]
        kinds += [
            self.restart_redis,
            self.freeze_redis,
            self.crash_postgresql,
            self.cut_clients_off,
        ]
        plan = [f for _ in range(faults) for f in self.luck.sample(kinds, len(kinds))][:faults]
        async with asyncio.TaskGroup() as group:
            hosts = [group.create_task(self._keep_a_table_going(n)) for n in range(TABLES_AT_ONCE)]
            for fault in plan:
                await self._goes_on()
                await fault()
                print(fault.__name__, file=sys.stderr)
            self.is_over = True
            await asyncio.wait_for(asyncio.gather(*hosts), 150)
        return Counter(fault.__name__ for fault in plan)

    async def _goes_on(self):
        def moves():
            return sum(len(bot.confirmed) for bot in self.bots)

        wanted = moves() + TABLES_AT_ONCE
        await until(lambda: moves() >= wanted, 60)

    async def _a_split_table_goes_on(self):
        """Players at one table move on both servers, so one has heard of the other's move."""
        before = {bot: len(bot.confirmed) for bot in self.bots}

        def has_one():
            movers = {(b.code, b.site) for b in self.bots if len(b.confirmed) > before.get(b, 0)}
            return len(movers) > len({code for code, _ in movers})

        await until(has_one, 90)

    async def _keep_a_table_going(self, number):
        luck = Random(f"{self.seed} {number}")
        tokens = [(await self._post("/api/guests", name="Bot"))["token"] for _ in range(4)]
        while not self.is_over:
            people = luck.randint(1, 4)
            seats = ["human"] * people + ["smart"] * luck.randint(people == 1, 2)
            rules = luck.choice([{}, {"hand_size": 4, "scoring": "chips", "rounds": 2}])
            made = await self._post(
                "/api/tables", tokens[0], seats=seats, rules=rules, pace="instant"
            )
            bots = [
                Bot(self.cluster.sites, made["code"], t, Random(luck.random()))
                for t in tokens[:people]
            ]
            self.bots += bots
            await asyncio.gather(*(bot.play() for bot in bots))

    async def _post(self, path, token=None, **body):
        while True:
            for site in self.cluster.sites:
                with suppress(httpx.TransportError):
                    answer = await site.request("POST", path, token, json=body)
                    if answer.status_code != 503:
                        return answer.raise_for_status().json()
            await asyncio.sleep(0.3)


def audit(cluster, bots):
    """Returns how much was checked."""
    tally = Counter()
    for code in {bot.code for bot in bots}:
        ((table_id, secret, status),) = cluster.sql(
            "SELECT id, secret, status FROM game_table WHERE code = %s", code
        )
        query = (
            "SELECT version, entry, command FROM game_logrow WHERE table_id = %s ORDER BY version"
        )
        rows = [
            msgspec.convert(dict(zip(Row.__struct_fields__, row, strict=False)), Row)
            for row in cluster.sql(query, table_id)
        ]
        states = [TableState()]
        for row in rows:
            states.append(advance(states[-1], row))
        assert [row.version for row in rows] == list(range(1, len(rows) + 1))
        assert (status, states[-1].phase) == ("finished", "finished")
        tally["matches"] += 1
        for bot in (bot for bot in bots if bot.code == code):
            digest = hashlib.sha256(bot.token.encode()).hexdigest()
            ((user_id,),) = cluster.sql(
                "SELECT user_id FROM accounts_token WHERE digest = %s", digest
            )
            check_answers(bot, user_id, rows)
            check_views(bot, TableIdentity(table_id, code, secret), states)
            tally.update(
                moves=len(bot.confirmed), views=len(bot.states), unavailable=bot.unavailable
            )
    return tally


def check_answers(bot, user_id, rows):
    def versions(command_id):
        return [row.version for row in rows if row.command == command_key(user_id, command_id)]

    for command_id, answered_at in bot.confirmed.items():
        (version,) = versions(command_id)
        assert version <= answered_at
    assert [command_id for command_id in bot.refused if versions(command_id)] == []


def check_views(bot, table, states):
    """Every state that a player was ever sent is what the log says it should have been."""
    versions = [seen["version"] for seen in bot.states]
    assert versions == sorted(versions)
    assert versions[-1] == states[-1].version
    for seen in bot.states:
        state = states[seen["version"]]
        seats = range(len(state.seats))
        frame = state_frame(table, state, SeatOwners(tuple(seats), ("",) * len(seats)), seen["you"])
        due = json.loads(msgspec.json.encode(frame, enc_hook=str))
        assert [seen[name] for name in GAME_FIELDS] == [due[name] for name in GAME_FIELDS]


async def weather(folder, faults, seed):
    async with running_cluster(folder) as cluster:
        storm = Storm(cluster, seed)
        done = await storm.run(faults)
        tally = audit(cluster, storm.bots)
        async with from_url(cluster.redis.url) as redis:

            async def both_hear_news():
                channels = await redis.pubsub_channels("*everyone*")
                return channels and (await redis.pubsub_numsub(*channels))[0][1] == 2

            await until(both_hear_news, 30)
        for site in cluster.sites:
            log = site.take_log()
            assert "A command at" not in log and "A background task" not in log, log  # noqa: PT018
        return done, tally


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
        for counts in asyncio.run(weather(Path(scratch), int(sys.argv[1]), seed)):
            print(dict(counts))
