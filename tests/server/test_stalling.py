"""No clock can be dodged, and no table stalls or runs wild."""

import asyncio
import time

import pytest

from tests.support.moving_clock import MovingClock
from tests.support.site import Site, patched
from tests.support.visitor import Visitor, table_id
from tests.support.waiting import until

ENDLESS = {"scoring": "elimination", "target": 1000}


def version(site, code):
    query = "SELECT max(version) FROM game_logrow WHERE table_id = ?"
    return site.sql(query, table_id(site, code))[0][0]


async def test_giving_a_seat_to_smart_and_taking_it_back_does_not_restart_the_clock(site):
    host, _ = await site.game(["human", "human"], clock=60, pace="relaxed")
    deadline = host.state["deadline"]
    await host.do("stand_in", seat=0)
    assert (await host.do("sit"))["deadline"] == deadline


async def test_moving_to_a_second_browser_does_not_restart_the_clock(site):
    host, _ = await site.game(["human", "human"], clock=60)
    deadline = host.state["deadline"]
    await (await site.connect(host.code, await site.guest())).do("ask", seat=0)
    (request,) = (await host.until_told("company", lambda frame: frame["requests"]))["requests"]
    assert (await host.do("admit", request=request["id"]))["deadline"] == deadline


async def test_playing_and_undoing_does_not_put_off_the_two_minutes(tmp_path):
    clock = MovingClock(tmp_path)
    async with Site(tmp_path, command=clock.command) as site:
        host, friend = await site.game(["human", "human"], secret="picture 354")
        play = host.state["legal"][0]
        await host.do(play)
        clock.skip(minutes=3)
        await host.do("undo")
        await host.do(play)
        assert (await friend.do("stand_in", seat=0))["seats"][0]["stand_in"]


async def test_other_commands_do_not_prolong_a_computers_pause(site):
    (host,) = await site.game(["human", "smart"], pace="normal")
    turn_began = (await host.do("end"))["version"]
    async with asyncio.timeout(10):
        while not any(state["events"] for state in host.states if state["version"] > turn_began):
            await host.do("stand_in", seat=0)
            await host.do("sit")


async def test_a_bug_in_a_computers_choosing_is_logged_and_the_game_goes_on(tmp_path):
    command = patched("from game.computer import levels; levels.choose = None")
    async with Site(tmp_path, command=command) as site:
        (host,) = await site.game(["human", "smart"])
        assert (await host.play_round())["phase"] == "finished"
        assert "A computer's turn at table 1 failed" in site.take_log()


async def test_a_bug_in_a_command_is_not_answered_as_worth_sending_again(tmp_path):
    command = patched("from game.engine import round; round.why_not = None")
    async with Site(tmp_path, command=command) as site:
        (host,) = await site.game(["human", "smart"])
        assert await host.refusal("end") == "internal"
        assert "A command at table 1 failed" in site.take_log()
        assert (await host.do("stop"))["phase"] == "finished"


async def test_computers_stop_when_nobody_plays_or_watches_and_go_on_for_a_watcher(own_site):
    site = own_site

    async def rests_at():
        """Another table's computer pauses for 0.9 s, which is time for many instant plays."""
        before = version(site, host.code)
        (timer,) = await site.game(["human", "smart"], pace="normal")
        dealt = (await timer.do("end"))["version"]
        await timer.until(lambda state: state["version"] > dealt)
        return version(site, host.code) == before and before

    (host,) = await site.game(["human", *["smart"] * 5], rules=ENDLESS)
    await host.do("leave")
    await host.close()
    resting = await until(rests_at, seconds=8)
    await site.restart()
    assert await rests_at() == resting
    watcher = await site.connect(host.code)
    assert (await watcher.until(lambda state: state["version"] > resting + 20))[
        "phase"
    ] != "finished"


async def test_watched_tables_of_computers_share_one_allowance_of_plays(site):
    began, hosts = time.monotonic(), []
    for _ in range(10):
        hosts += await site.game(["human", *["smart"] * 5], rules=ENDLESS)
        await hosts[-1].do("leave")
    await asyncio.gather(*(host.until(lambda state: state["version"] > 30) for host in hosts))
    plays = sum(host.state["version"] - 3 for host in hosts)
    assert plays <= 100 * (time.monotonic() - began)


@pytest.mark.parametrize(("seats", "grows_to"), [(4, 6), (2, 2)])
async def test_a_table_with_all_the_seats_its_rules_allow_grows_with_them(site, seats, grows_to):
    token = await site.guest()
    code = await site.table(token, ["human"] * seats, rules={"hand_size": 10})
    host = await site.connect(code, token)
    assert len((await host.do("configure"))["seats"]) == grows_to
    for _ in range(grows_to - 1):
        await (await site.connect(code, await site.guest())).do("sit")
    assert [seat["cards"] for seat in (await host.do("start"))["seats"]] == [7] * grows_to


async def test_a_seat_that_an_earlier_release_left_with_no_owner_can_be_handed_to_smart(site):
    host, friend = await site.game(["human", "human"])
    table, admin = table_id(site, host.code), await Visitor.staff(site)
    site.sql("UPDATE game_seat SET user_id = NULL WHERE table_id = ? AND number = 0", table)
    for said in ("done", "playing that seat already"):
        await admin.post(f"/admin/game/table/{table}/stand-in/0/")
        assert said in (await admin.get(f"/admin/game/table/{table}/change/")).text
    await friend.until(lambda state: state["legal"])
