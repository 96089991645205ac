"""One visitor cannot slow the rest, and a class behind one address is not an attacker."""

import asyncio
import json
import re

import pytest
import websockets

from game.common import limits
from tests.support.browser import PASSWORD
from tests.support.player import play_round
from tests.support.site import Site
from tests.support.visitor import Visitor, copy_table, seated
from tests.support.waiting import until

CLASS = 31


@pytest.fixture
async def site(tmp_path):
    async with Site(tmp_path, KINGS_CORNER_RATE_LIMITS="on") as site:
        yield site


async def test_a_log_is_not_read_for_someone_who_may_not_change_its_table(site):
    rosa, stranger = await Visitor.guest(site), await Visitor.guest(site)
    (host,) = await seated([rosa], "smart")
    site.sql("UPDATE game_logrow SET entry = '{}'")
    assert (await stranger.get(f"/t/{host.code}/rules")).status_code == 403
    assert (await stranger.post(f"/t/{host.code}/clear")).status_code == 302
    assert (await rosa.get(f"/t/{host.code}/rules")).status_code == 400


async def test_hints_in_puzzles_have_the_limit_and_one_pupils_are_not_anothers(site):
    async def hints(count):
        async with websockets.connect(f"ws://127.0.0.1:{site.port}/ws/puzzles/1", proxy=None) as ws:
            await ws.recv()
            for _ in range(count):
                await ws.send(json.dumps({"type": "hint", "id": "h"}))
            return [json.loads(await ws.recv()).get("code") for _ in range(count)]

    assert (await hints(limits.HINTS.most + 1))[-2:] == [None, "rate_limited"]
    assert await hints(1) == [None]


async def test_a_class_registers_mistypes_codes_and_passwords_and_gets_its_reviews(site):
    pupils = [await Visitor(site).register("Pupil") for _ in range(CLASS)]
    (host,) = await site.game(["human", "smart"])
    for pupil in pupils:
        for wrong in ("CCCCCC", "DDDDDD"):
            assert (await pupil.get(f"/t/{wrong}")).status_code == 404
            assert "go together" in (await pupil.sign_in(pupil.username, password=wrong)).text
    assert (await pupils[-1].get(f"/t/{host.code}")).status_code == 200
    assert (await pupils[-1].sign_in(pupils[-1].username)).is_redirect

    async def review(pupil):
        (player,) = await seated([pupil], "easy")
        await player.play_round()
        return (await pupil.get(f"/t/{player.code}/rounds/1")).headers["location"] + "/review"

    links = [await review(pupil) for pupil in pupils[:10]]
    answers = await asyncio.gather(*(site.request("GET", link, timeout=60) for link in links))
    assert {answer.status_code for answer in answers} <= {200, 503}


async def test_an_export_of_many_games_is_whole_and_takes_little_memory(site):
    rosa, sam = await Visitor.guest(site), await Visitor.guest(site)
    players = await seated([rosa, sam])
    await play_round(*players)
    await players[0].do("chat", text="Hello")
    (game,) = (await rosa.get("/account/download")).json()["games"]
    copy_table(site, players[0].code, 2000)

    def peak_megabytes():
        with open(f"/proc/{site.process.pid}/status") as status:  # noqa: PTH123
            return int(re.search(r"VmHWM:\s+(\d+)", status.read())[1]) / 1024

    before = peak_megabytes()
    data = (await rosa.get("/account/download", timeout=60)).json()
    assert [each["log"] for each in data["games"]] == [game["log"]] * 2001
    assert [line["text"] for line in data["chat"]] == ["Hello"]
    assert peak_megabytes() - before < 15


@pytest.mark.parametrize("by_an_admin", [False, True])
async def test_moves_land_while_an_account_with_many_open_games_is_deleted(site, by_an_admin):
    rosa, admin = await Visitor(site).register("Rosa"), await Visitor.staff(site)
    host, _ = await seated([rosa, await Visitor.guest(site)])
    copy_table(site, host.code, 300)
    bystander, _ = await site.game(["human", "human"])
    user_id = rosa.id
    deleting = asyncio.create_task(
        admin.post(f"/admin/accounts/user/{user_id}/delete/", data={"post": "yes"}, timeout=60)
        if by_an_admin
        else rosa.post("/account/delete", data={"password": PASSWORD}, timeout=60)
    )

    def seats_left():
        return site.sql('SELECT count(*) FROM game_seat WHERE "left"')[0][0]

    await until(seats_left)
    await bystander.do("end")
    assert seats_left() < 301
    assert (await deleting).status_code == 302
    assert not site.sql("SELECT 1 FROM accounts_user WHERE id = ? AND is_active", user_id)
    assert site.run("tidy").returncode == 0
    assert seats_left() == 301
    assert not site.sql("SELECT 1 FROM accounts_user WHERE id = ?", user_id)


async def test_housekeeping_finishes_a_deletion_that_a_crash_cut_short(site):
    rosa = await Visitor(site).register("Rosa")
    host, _ = await seated([rosa, await Visitor.guest(site)])
    copy_table(site, host.code, 300)
    deleting = asyncio.create_task(rosa.post("/account/delete", data={"password": PASSWORD}))
    await until(lambda: site.sql('SELECT 1 FROM game_seat WHERE "left"'))
    site.kill()
    await asyncio.wait([deleting])
    assert deleting.exception()
    assert site.run("tidy").returncode == 0
    assert site.sql("SELECT count(*) FROM game_seat WHERE name = 'Rosa' AND \"left\"") == [(0,)]
    assert site.sql("SELECT count(*) FROM accounts_user WHERE NOT is_guest") == [(0,)]
