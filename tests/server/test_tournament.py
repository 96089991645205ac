"""A tournament of fourteen on two servers, one of which is killed as it seats a round."""

import asyncio
from contextlib import suppress

import httpx

from tests.support.cluster import running_cluster
from tests.support.site import QUICK_RECONNECTION, patched_after_setup
from tests.support.tournament_scores import scores_from_the_logs
from tests.support.waiting import until

# The waits are shorter. Whichever server first seats round 2 dies with half of its tables made.
SERVER = """
import os, signal
from datetime import timedelta
from pathlib import Path
from game.features.tournaments import rounds
rounds.BREAK, rounds.LEASE = timedelta(seconds=1), timedelta(seconds=3)
seating = rounds._seating

def seat_half_and_die(tournament, players):
    for number, table in enumerate(seating(tournament, players)):
        if (tournament.round, number) == (2, 2) and not Path("../killed").exists():
            Path("../killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        yield table

rounds._seating = seat_half_and_die
"""


async def ask(cluster, method, path, token, **body):
    """Of a server that is running."""
    while True:
        for site in cluster.sites:
            with suppress(OSError, httpx.TransportError):
                answer = await site.request(method, f"/api/{path}", token, json=body)
                assert answer.status_code < 300, answer.text
                return answer.json()


async def take_part(cluster, number, token, code, walks_away=False):
    """Returns the tables that the player was sent to."""
    tables = []
    while (now := await ask(cluster, "GET", f"tournaments/{code}", token))["phase"] != "finished":
        if now["your_table"] in (None, *tables):
            await asyncio.sleep(1)
            continue
        try:
            player = await cluster.sites[number % 2].connect(now["your_table"], token)
        except OSError:
            number += 1
            continue
        tables.append(player.code)
        if walks_away and now["round"] == 3:
            # The game can be won before their first turn.
            state = await player.until(lambda state: state["legal"] or state["phase"] == "finished")
            if state["legal"]:
                await player.do("end")
        else:
            await player.play_round()
        await player.close()
    return tables


async def test_fourteen_with_a_latecomer_someone_who_walks_away_and_a_killed_server(tmp_path):
    command = patched_after_setup(QUICK_RECONNECTION + SERVER)
    async with running_cluster(tmp_path, command=command) as cluster:
        tokens = [await cluster.one.guest(f"Player {number}") for number in range(14)]
        club = (await ask(cluster, "POST", "clubs", tokens[0], name="Reunion"))["code"]
        chosen = {"rounds": 3, "table_size": 4, "pace": "instant", "clock": 5}
        code = (await ask(cluster, "POST", f"clubs/{club}/tournaments", tokens[0], **chosen))[
            "code"
        ]
        for token in tokens[:13]:
            await ask(cluster, "POST", f"tournaments/{code}/join", token)
        start = ("POST", f"/api/tournaments/{code}/start", tokens[0])
        await asyncio.gather(*(site.request(*start, json={}) for site in cluster.sites))
        await ask(cluster, "POST", f"tournaments/{code}/join", tokens[13])

        async def start_the_killed_server_again():
            (killed,) = await until(lambda: [s for s in cluster.sites if s.process.poll()], 120)
            await until(lambda: cluster.sql("SELECT 1 FROM game_tournament WHERE round > 1"))
            await killed.start()

        _, *tables = await asyncio.gather(
            start_the_killed_server_again(),
            *(
                take_part(cluster, n, token, code, walks_away=n == 5)
                for n, token in enumerate(tokens)
            ),
        )

        # A game can be won before someone's first turn, and so before they have found its table.
        never_played = """SELECT t.code FROM game_table t JOIN game_seat s ON s.table_id = t.id
            WHERE s.name = %s AND NOT EXISTS (SELECT 1 FROM game_logrow
                WHERE table_id = t.id AND turn = s.number)"""
        for number, visited in enumerate(tables):
            missed = {table for (table,) in cluster.sql(never_played, f"Player {number}")}
            assert len(missed.union(visited)) == (2 if number == 13 else 3)
        by_round = "SELECT round, count(*), count(DISTINCT table_id) FROM game_pairing GROUP BY 1"
        assert sorted(cluster.sql(by_round)) == [(1, 13, 4), (2, 14, 4), (3, 14, 4)]
        assert cluster.sql("SELECT count(*) FROM game_table") == [(12,)]
        standings = (await ask(cluster, "GET", f"tournaments/{code}", tokens[0]))["standings"]
        found = {line["name"]: (line["points"], line["wins"]) for line in standings}
        table_ids = [table for (table,) in cluster.sql("SELECT id FROM game_table")]
        assert found == scores_from_the_logs(cluster, table_ids)
        assert list(found.values()) == sorted(found.values(), reverse=True)
        assert [site.take_log() for site in cluster.sites] == ["", ""]
