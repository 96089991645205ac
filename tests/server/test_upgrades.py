"""A database that an earlier release wrote opens whole, and its games go on."""

import json
import re
import sqlite3
from contextlib import AsyncExitStack, closing

import httpx
import pytest

from tests.support.devices import link_in
from tests.support.dump import SECRET_KEY
from tests.support.figures import figures
from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor
from tests.support.waiting import until

DUMPS = sorted((ROOT / "tests/stored").glob("format-*.sql"))


@pytest.fixture(scope="module")
async def upgraded(tmp_path_factory):
    """Opens a dump's site. Each is started once, for all of its tests."""
    sites = {}
    async with AsyncExitStack() as running:

        async def open_site(dump):
            if dump not in sites:
                site = site_from(dump, tmp_path_factory.mktemp("upgraded"))
                sites[dump] = await running.enter_async_context(site)
            return sites[dump]

        yield open_site


def for_dumps_with(facts):
    having = [dump for dump in DUMPS if facts in json.loads(dump.with_suffix(".json").read_text())]
    return pytest.mark.parametrize("dump", having, ids=lambda file: file.stem)


def site_from(dump, folder):
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data/kings-corner.sqlite3")) as database, database:
        database.executescript(dump.read_text())
        database.execute("UPDATE django_session SET expire_date = '2999-01-01'")
    return Site(folder, KINGS_CORNER_SECRET_KEY=SECRET_KEY)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda file: file.stem)
async def test_a_group_finds_its_game_its_tally_and_its_replays(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())
    site = await upgraded(dump)
    player = await site.connect(then["code"], then["token"])
    assert {name: player.state[name] for name in then["state"]} == then["state"]
    assert [seat["wins"] for seat in player.state["seats"]] == then["wins"]
    assert player.state["games"] == 2
    assert len({seat["face"] for seat in player.state["seats"]} - {None}) == 2
    await player.do("end")

    first = await site.request("GET", f"/t/{then['first']}")
    assert first.headers["location"] == f"/t/{then['code']}"
    replay = await site.request("GET", f"/t/{then['first']}/rounds/1", follow_redirects=True)
    assert replay.status_code == 200
    assert not site.sql("SELECT 1 FROM game_table WHERE dealt_at IS NULL AND NOT listed")


@for_dumps_with("ended")
async def test_guests_are_still_known_and_games_show_the_names_and_results_they_did(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())
    site = await upgraded(dump)
    rosa, sam, names = Visitor(site), Visitor(site), {}
    rosa.cookies, sam.cookies = then["cookies"]["Rosa"], then["cookies"]["Sam"]
    for how, game in then["ended"].items():
        state = (await rosa.connect(game["code"])).state
        assert {name: state[name] for name in game["state"]} == game["state"]
        names[how] = [seat["name"] for seat in state["seats"]]
    computers = ["Smart", "Smart 2"] if int(dump.stem.split("-")[1]) < 6 else ["Rusty", "Bandit"]
    assert names["played"] == ["Rosa", "Sam", "Sam 2", "Kid", *computers]
    assert names["left"] == ["Rosa", "Smart for Sam"]
    assert names["stood_in"] == ["Rosa", "Player 2"]

    games, _, rows = await rosa.record()
    assert (games, (await sam.record())[0]) == (3, 2)
    assert [row[:-4] for row in rows if row.startswith(("Smart", "Expert", "Kid"))] == [
        "Smart 1",
        "Kid 1",
    ]
    assert (await rosa.get("/history")).text.count("Not in your record") == 2


async def test_an_earlier_session_is_a_device_even_from_another_sites_backup(own_site, tmp_path):
    """The backup is migrated while the site still has its own secret key."""
    dump, old = ROOT / "tests/stored/format-10.sql", tmp_path / "old"
    old.mkdir()
    site_from(dump, old)
    (old / "data/secret-key").write_text(SECRET_KEY)
    own_site.kill()
    assert own_site.run("restore", str(old / "data")).returncode == 0
    counts = "SELECT count(*) FROM django_session UNION SELECT count(*) FROM accounts_device"
    assert len(own_site.sql(counts)) == 1
    await own_site.start()
    rosa, tablet = Visitor(own_site), Visitor(own_site)
    rosa.cookies = json.loads(dump.with_suffix(".json").read_text())["cookies"]["Rosa"]
    await tablet.post(link_in(await rosa.post("/account/device")))
    number = re.search(r'name="number" value="(\d+)"', (await tablet.get("/account")).text)[1]
    await tablet.post("/account/sign-out-device", data={"number": number})
    assert [(await each.get("/account")).status_code for each in (rosa, tablet)] == [302, 200]


@for_dumps_with("slow")
async def test_a_slow_game_and_the_key_for_its_notifications_are_kept(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())["slow"]
    site = await upgraded(dump)
    rosa = Visitor(site)
    rosa.cookies = then["cookies"]
    player = await rosa.connect(then["code"])
    assert [player.state[name] for name in ("days", "turn", "hand")] == [7, 1, then["hand"]]
    assert (await player.until_told("company"))["reachable"] == [1]
    assert (await rosa.get("/api/push")).json()["key"] == then["key"]


@for_dumps_with("alone")
async def test_a_rating_a_daily_deal_and_solved_puzzles_are_kept(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())["alone"]
    site = await upgraded(dump)
    rosa = Visitor(site)
    rosa.cookies = then["cookies"]
    now = (await rosa.get("/account/download")).json()
    assert now["account"]["ratings"] == then["ratings"] != []
    assert now["account"]["puzzles"] == then["puzzles"] != []
    (day,) = [game["daily"] for game in now["games"] if game["table"] == then["daily"]]
    assert "<bdi>You</bdi>" in (await rosa.get(f"/daily/{day}")).text
    assert (await (await rosa.connect(then["code"])).play_round())["winners"]


@for_dumps_with("club")
async def test_a_club_is_kept_and_its_tournament_goes_on(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())["club"]
    site = await upgraded(dump)
    rosa, event = Visitor(site), f"/api/tournaments/{then['event']}"
    rosa.cookies = then["cookies"]
    assert "Every Sunday?" in (await rosa.get(then["path"])).text
    assert (await rosa.get(f"{then['path']}/standings.csv")).text == then["standings"]
    assert (await rosa.connect(then["listed"])).state["strangers"]
    assert "Unblock" in (await rosa.get("/lobby")).text
    assert (await rosa.get(event)).json()["your_table"] == then["table"]
    await rosa.post(f"{event}/end-round", json={})
    site.sql("UPDATE game_tournament SET due_at = created_at")
    await until(lambda: site.sql("SELECT count(*) FROM game_pairing") == [(8,)])


@for_dumps_with("evening")
async def test_help_a_call_a_game_night_and_named_rules_are_kept(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())["evening"]
    site = await upgraded(dump)
    rosa, sam = Visitor(site), Visitor(site)
    rosa.cookies, sam.cookies = then["cookies"]["Rosa"], then["cookies"]["Sam"]
    child = await sam.connect(then["code"])
    assert child.state["hand"] == then["hand"]
    assert child.state["seats"][1]["help"] == {"hints": True, "fewer_cards": 2}
    assert (await child.until_told("company"))["call"]["host"] == "call.example.org"
    assert "TZID=Europe/Berlin" in (await rosa.get(f"/c/{then['club']}/night.ics")).text
    assert "Grandma’s rules" in (await rosa.get("/play/friends")).text


@for_dumps_with("coach")
async def test_a_review_a_solved_slip_and_a_round_played_on_are_kept(upgraded, dump):
    then = json.loads(dump.with_suffix(".json").read_text())["coach"]
    site = await upgraded(dump)
    rosa = Visitor(site)
    rosa.cookies = then["cookies"]
    (review,) = (await rosa.get("/account/download")).json()["reviews"]
    slips = sorted([each["step"], bool(each["solved"])] for each in review["slips"])
    assert (review["accuracy"], slips) == (then["accuracy"], then["slips"])
    assert (await rosa.get(f"{then['replay']}/review", timeout=60)).json()["moments"]
    player = await rosa.connect(then["code"])
    assert {name: player.state[name] for name in then["state"]} == then["state"]
    assert (await player.play_round())["winners"]


async def test_every_result_is_as_it_was_shown_before_there_were_outcomes(tmp_path):
    """The dump has games that were left, stopped, closed and finished by Smart, in a club."""
    dump = ROOT / "tests/stored/results-0.6.1.sql"
    async with site_from(dump, tmp_path) as site:
        assert site.run("rebuildratings").returncode == 0
        for player in json.loads(dump.with_suffix(".json").read_text())["players"]:
            options = {"cookies": player["cookies"], "trust_env": False, "verify": False}
            with httpx.Client(base_url=site.url, **options) as client:
                now = figures(lambda path: client.get(path).text, player["paths"])
            assert now == player["figures"]
