"""Starts the servers, runs the games and the faults side by side, and audits the result."""

import asyncio
import re
import sys
from collections import Counter
from contextlib import closing

from redis.asyncio import from_url

from tests.support import tunnel_programs
from tests.support.cluster import running_cluster
from tests.support.faults.audit import audit_matches, audit_tournament
from tests.support.faults.injection import Faults
from tests.support.faults.workload import Workload
from tests.support.moving_clock import SystemClock
from tests.support.push_service import PushService
from tests.support.services import free_port
from tests.support.site import patched_after_setup
from tests.support.waiting import until

# Shorter waits and no limit on pushes, so that many more notices and rounds meet a fault.
SHORT_WAITS = """
from datetime import timedelta
from game.jobs import outbox_delivery
from game.features.notifications import push_delivery, triggers
from game.features.tournaments import rounds
triggers.TIME_TO_LOOK = rounds.BREAK = timedelta(seconds=1)
outbox_delivery.LEASE = push_delivery.LEASE = rounds.LEASE = timedelta(seconds=5)
push_delivery.PUSHES.most = 10**6
"""


async def run_with_faults(folder, count, seed):
    """Returns how many faults there were of each kind, and how much was checked."""
    with closing(PushService()) as push_service:
        clock = SystemClock(folder)
        variables = {
            "command": patched_after_setup(clock.patch + SHORT_WAITS),
            "KINGS_CORNER_PUSH_ORIGINS": push_service.origin,
            "PATH": tunnel_programs.install(folder / "tunnel", free_port()),
        }
        async with running_cluster(folder, "--share", "cloudflare", **variables) as cluster:
            work = Workload(cluster, push_service, seed)
            plan = Faults(cluster, work, seed, clock, folder / "tunnel" / "mode").plan(count)
            async with asyncio.TaskGroup() as group:
                games = [group.create_task(each) for each in work.games()]
                for number, fault in enumerate(plan, 1):
                    await work.until_it_goes_on()
                    await fault()
                    print(number, fault.__name__, clock.now(), file=sys.stderr)
                work.is_ending = True
                await asyncio.wait_for(asyncio.gather(*games), 300)
            tally = audit_matches(cluster, work.bots)
            for code, standings in work.standings.items():
                audit_tournament(cluster, code, standings)
            tally.update(work.counts, tournaments=len(work.standings))
            await check_that_the_servers_recovered(cluster)
            return Counter(fault.__name__ for fault in plan), tally


async def check_that_the_servers_recovered(cluster):
    async with from_url(cluster.redis.url) as redis:

        async def both_hear_news():
            channels = await redis.pubsub_channels("*everyone*")
            return channels and (await redis.pubsub_numsub(*channels))[0][1] == 2

        await until(both_hear_news, 30)
    await until(lambda: not cluster.sql("SELECT 1 FROM game_outboxmessage WHERE attempts > 0"), 60)
    for site in cluster.sites:
        entries = re.split(r"(?m)^(?=\d{4}-)", site.take_log())
        # A job that the database's crash cut short is logged, and then done again.
        errors = [e for e in entries if " ERROR " in e and "OperationalError" not in e]
        assert not errors, "".join(errors)
