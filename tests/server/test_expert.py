"""Expert at a real table, reviews, another try at a deal, the arena and the manual's bot."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import msgspec
import psutil
import pytest

from game.protocol.state_frames import state_frame
from game.table.entries import Entry, Row
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity
from tests.support.player import play_round
from tests.support.site import ROOT, Site, patched
from tests.support.visitor import Visitor, table_id
from tests.support.waiting import until


def workers(site):
    children = psutil.Process(site.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


async def replay_of(site, code):
    return (await site.request("GET", f"/t/{code}/rounds/1")).headers["location"]


async def test_stalled_thinking_delays_no_other_table_and_a_killed_worker_is_replaced(own_site):
    (host,) = await own_site.game(["human", "expert"])
    await host.do("hint")
    thinkers = workers(own_site)
    for worker in thinkers:
        worker.suspend()
    await host.do("end")
    await host.do("chat", text="Still here")
    assert (await play_round(*await own_site.game(["human", "smart"])))["phase"] == "finished"
    assert host.state["turn"] == 1

    for worker in thinkers:
        worker.kill()
    assert (await host.play_round())["phase"] == "finished"
    thinkers = workers(own_site)
    own_site.kill()
    await until(lambda: all(not w.is_running() or w.status() == "zombie" for w in thinkers))


@pytest.fixture
async def small_queue(tmp_path):
    command = patched("from game.common import workers as w; w.REVIEWS = w.Workers(1, 19, 4)")
    async with Site(tmp_path, command=command) as site:
        yield site


async def test_a_pile_of_reviews_is_refused_and_live_games_go_on(small_queue):
    own_site, links = small_queue, []
    for _ in range(7):
        (host,) = await own_site.game(["human", "easy"])
        await host.play_round()
        links.append(f"{await replay_of(own_site, host.code)}/review")
    review = (await own_site.request("GET", links.pop(), timeout=60)).json()
    assert review["points"][-1]["chances"][host.state["winners"][0]] > 0

    (reviewer,) = workers(own_site)
    os.kill(reviewer.pid, signal.SIGSTOP)
    asked = [asyncio.create_task(own_site.request("GET", link, timeout=60)) for link in links]
    await until(lambda: sum(each.done() for each in asked) == 2)
    assert (await play_round(*await own_site.game(["human", "expert"])))["phase"] == "finished"
    os.kill(reviewer.pid, signal.SIGCONT)
    assert (
        sorted(each.status_code for each in await asyncio.gather(*asked)) == [200] * 4 + [429] * 2
    )


async def test_a_deal_is_tried_again_from_any_seat_as_assisted_and_only_once(site):
    rules = {"scoring": "penalty", "target": 500, "dealt_kings": "corner"}
    host, friend = await site.game(["human", "human", "easy"], rules=rules)
    dealt, visitor = friend.state, Visitor(site)
    await play_round(host, friend)
    link = await replay_of(site, host.code)
    assert (await visitor.post(f"{link}/again", data={"seat": "7"})).status_code == 400
    code = (await visitor.post(f"{link}/again", data={"seat": "1"})).headers["location"][3:9]
    player = await visitor.connect(code)
    state = await player.do("start")
    assert [state[name] for name in ("hand", "piles", "stock")] == [
        dealt[n] for n in ("hand", "piles", "stock")
    ]
    assert [seat["kind"] for seat in state["seats"]] == ["human", "easy", "smart"]
    assert (state["turn"], state["assisted"], state["rules"]["scoring"]) == (2, True, "single")

    fresh = await (await visitor.connect((await player.do("rematch"))["next_table"])).do("start")
    assert (fresh["hand"] == dealt["hand"], fresh["assisted"]) == (False, False)


@pytest.fixture
def bot(tmp_path):
    file = tmp_path / "bot.py"
    file.write_text(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/bots/first-bot.md").read_text(), re.S)[1]
    )
    return file


@asynccontextmanager
async def running(bot, link):
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        bot,
        link,
        stdout=asyncio.subprocess.PIPE,
        env={"no_proxy": "*"},
        cwd=bot.parent,
    )
    try:
        yield process
    finally:
        process.kill()
        await process.wait()


async def test_the_manuals_bot_plays_a_match_follows_the_rematch_and_keeps_its_seat(site, bot):
    noting = (
        'print(json.dumps([state["version"], state["history"]]), file=sys.stderr)\n    return min('
    )
    histories = bot.parent / "histories"
    source = bot.read_text().replace("return min(", noting)
    bot.write_text(f"import sys\nsys.stderr = open({str(histories)!r}, 'a', 1)\n{source}")
    token = await site.guest("Rosa")
    code = await site.table(token, ["human", "human"], rules={"scoring": "chips", "rounds": 2})
    site.fix_secret(code, "fixed")
    host = await site.connect(code, token)
    async with running(bot, f"{site.url}/t/{code}") as process:
        await host.until(lambda state: state["seats"][1]["name"] == "Sample")
        assert (await process.stdout.readline()).startswith(b"Joining the table.")
        assert [seat["bot"] for seat in host.state["seats"]] == [False, True]
        for command in ("start", "next"):
            await host.do(command)
            await host.until(lambda state: state["phase"] == "playing")
            await host.play_round()
        winners = " ".join(host.state["seats"][seat]["name"] for seat in host.state["winners"])
        assert (await process.stdout.readline()).decode() == f"Won by {winners}\n"
        given = [json.loads(line) for line in histories.read_text().splitlines()]
        rematch = await site.connect((await host.do("rematch"))["next_table"], token)
        await rematch.until_told("company", lambda frame: 1 in frame["present"])

    rows = site.sql(
        "SELECT version, entry FROM game_logrow WHERE table_id = ? ORDER BY 1", table_id(site, code)
    )
    state, as_in_the_arena = TableState(), {}
    for version, entry in rows:
        state = advance(
            state, Row(version, msgspec.json.decode(entry, type=Entry), "", datetime.now(UTC))
        )
        frame = state_frame(
            TableIdentity(0, "", ""), state, SeatOwners((0, 1), ("A", "B")), 1, with_history=True
        )
        as_in_the_arena[version] = json.loads(msgspec.json.encode(frame.history))
    assert given == [[version, as_in_the_arena[version]] for version, _ in given] != []

    await rematch.do("start")
    async with running(bot, f" {site.url}/t/{rematch.code}/\n"):
        assert (await rematch.play_round())["results"]
    (saved,) = bot.parent.glob("*.token")
    game = (await site.request("GET", f"/api/tables/{code}", saved.read_text())).json()
    assert len(game["log"]) == len(rows)


def test_the_arena_plays_a_bot_and_equal_players_split_duplicate_deals_exactly(tmp_path, bot):
    arena = Site(tmp_path).run
    said = arena(
        "arena", f"{bot}:choose", "Random", "--games", "40", "--rules", "draw first"
    ).stdout
    (bots, _), (randoms, _) = re.findall(r"([\d.]+)% ± ([\d.]+)", said)
    assert ("40 games on 20 deals" in said, float(bots) + float(randoms), float(bots) > 60) == (
        True,
        100,
        True,
    )
    assert (
        arena("arena", "tips", "tips", "--games", "20", "--rules", "scoring:chips").stdout.count(
            "50.0% ± 0.0"
        )
        == 2
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["wizard", "tips"], "wizard is not one of easy"),
        (["bot.py:nothing", "tips"], "has no function nothing"),
        (["bot.py:str", "tips"], "which is not one of"),
        (["tips", "tips", "--rules", "jokers:maybe"], "jokers: It must be"),
    ],
)
def test_the_arena_says_what_is_wrong(tmp_path, arguments, reason):
    (tmp_path / "bot.py").write_text("def str(state): return {'type': 'cheat'}")
    ran = Site(tmp_path).run("arena", *arguments)
    assert (ran.returncode, reason in ran.stderr, ran.stderr.count("\n")) == (1, True, 1), (
        ran.stderr
    )
