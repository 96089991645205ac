"""Writes a database dump for `tests/stored/`, by playing on a real server.

scripts/uv run python -m tests.support.dump tests/stored/NAME
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import PASSWORD
from tests.support.player import play_round
from tests.support.push_service import Phone
from tests.support.site import Site
from tests.support.visitor import Visitor, seated
from tests.support.waiting import until

SECRET_KEY = "stored"
NO_PUSH_SERVICE = "http://127.0.0.1:1"
KEPT_OF_THE_STATE = ("version", "hand", "piles", "stock", "legal")


async def seat(code, *visitors):
    players = [await visitor.connect(code) for visitor in visitors]
    for player in players:
        await player.do("sit")
    return players


async def deal(*players):
    await players[0].do("start")
    for player in players:
        await player.until(lambda state: state["round"])
    return players


async def a_group_in_its_third_game(site):
    players = await site.game(["human", "human"])
    first = players[0].code
    for _ in range(2):
        await play_round(*players)
        code = (await players[0].do("rematch"))["next_table"]
        players = await deal(*[await site.connect(code, each.token) for each in players])
    state = await players[0].do("chat", text="Hello")
    return {
        "first": first,
        "code": code,
        "wins": [each["wins"] for each in state["seats"]],
        "token": players[0].token,
        "state": {name: state[name] for name in KEPT_OF_THE_STATE},
    }


async def games_that_end_in_every_way(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    namesake, deleted = await Visitor.guest(site, "Sam"), await Visitor(site).register("Li")
    ended = {}

    host, *others = await seat(await rosa.table(["human"] * 4 + ["smart"] * 2), rosa, sam, namesake)
    await host.do("share", name="Kid")
    ended["played"] = host, await play_round(*await deal(host, *others))

    replay = await rosa.get(f"/t/{host.code}/rounds/1")
    again = await rosa.post(replay.headers["location"] + "/again", data={"seat": "0"})
    (host,) = await seat(again.headers["location"][3:9], rosa)
    await host.do("pace", pace="instant")
    ended["retried"] = host, await play_round(*await deal(host))

    (host,) = await deal(*await seat(await rosa.table(["human", "expert"]), rosa))
    ended["stopped"] = host, await host.do("stop")

    host, friend = await deal(*await seat(await rosa.table(["human"] * 2), rosa, sam))
    await host.do("end")
    await friend.until(lambda state: state["turn"] == 1)
    await friend.do("end")
    await friend.do("leave")
    ended["left"] = host, await host.play_round()

    host, friend = await deal(*await seat(await rosa.table(["human"] * 2), rosa, deleted))
    await friend.do("stand_in", seat=1)
    ended["stood_in"] = host, await host.play_round()
    await deleted.post("/account/delete", data={"password": PASSWORD})

    kept = ("winners", "results", "ended_early", "version")
    return {
        "cookies": {"Rosa": rosa.cookies, "Sam": sam.cookies},
        "ended": {
            how: {"code": host.code, "state": {name: state[name] for name in kept}}
            for how, (host, state) in ended.items()
        },
    }


async def a_slow_game(site):
    """Its second player is subscribed, at an address that no test lets a site send to."""
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    await sam.post("/api/push", json=Phone(NO_PUSH_SERVICE, "").subscription)
    host, _ = await deal(*await seat(await rosa.table(["human"] * 2, days=7), rosa, sam))
    await host.do("chat", text="No hurry")
    state = await host.do("end")
    key = (await sam.get("/api/push")).json()["key"]
    return {"slow": {"code": host.code, "hand": state["hand"], "cookies": rosa.cookies, "key": key}}


async def a_player_alone(site):
    rosa = await Visitor.guest(site, "Rosa")
    await rosa.post("/api/puzzle-streak", json={"solved": [str(datetime.now(UTC).date())]})
    player = await rosa.connect((await rosa.post("/daily/play")).headers["location"][3:])
    await player.do("pace", pace="instant")
    await player.play_round()
    code = await rosa.table(["human", "smart"], undo="turn", hints=False, rules={})
    (rated,) = await deal(*await seat(code, rosa))
    await rated.play_round()
    (climber,) = await deal(
        *await seat(await rosa.table(["human", "clever", "sharp", "wily"]), rosa)
    )
    await until(
        lambda: not site.sql("SELECT 1 FROM game_outboxmessage WHERE consumer = 'rate_match'")
    )
    account = (await rosa.get("/account/download")).json()["account"]
    kept = {name: account[name] for name in ("ratings", "puzzles")}
    return {"alone": {"cookies": rosa.cookies, "daily": player.code, "code": climber.code, **kept}}


async def a_club_in_a_tournament(site):
    people = [await Visitor.guest(site, name) for name in ("Rosa", "Sam", "Li", "Omar")]
    rosa, sam = people[:2]
    group = await seated([rosa, sam])
    await group[0].do("chat", text="Every Sunday?")
    await play_round(*group)
    club = (await rosa.post(f"/t/{group[0].code}/club")).headers["location"]
    chosen = {"rounds": 2, "days": 7}
    event = (await rosa.post(f"/api/clubs/{club[3:]}/tournaments", json=chosen)).json()["code"]
    for person in people:
        await person.post(f"/tournaments/{event}")
    await rosa.post(f"/tournaments/{event}/start")

    host, _ = await seat(await rosa.table(["human"] * 3, days=7), rosa, sam)
    await host.do("list")
    await rosa.post(f"/api/tables/{host.code}/report", json={"seat": 1})
    return {
        "club": {
            "cookies": rosa.cookies,
            "path": club,
            "standings": (await rosa.get(f"{club}/standings.csv")).text,
            "event": event,
            "table": (await rosa.get(f"/api/tournaments/{event}")).json()["your_table"],
            "listed": host.code,
        }
    }


async def an_evening(site):
    """A helped boxed game in play, with a call. Also a game night, and a named set of rules."""
    rosa, sam = await Visitor(site).register("Rosa"), await Visitor.guest(site, "Sam")
    club = (await rosa.post("/api/clubs", json={"name": "Sundays"})).json()["code"]
    night = {"day": "2027-12-05", "time": "19:30", "repeats": "weekly", "zone": "Europe/Berlin"}
    assert (await rosa.post(f"/c/{club}/night", data=night)).is_redirect
    await rosa.post("/rules/sheet?rules=scoring:pot,sides:suit", data={"name": "Grandma’s rules"})
    boxed = {"must_play": "kings", "drawn_kings": "corner", "scoring": "pot"}
    host, child = await seat(await rosa.table(["human"] * 2, rules=boxed), rosa, sam)
    await rosa.post(f"/t/{host.code}/call", data={"call_link": "https://call.example.org/ours"})
    await host.do("help", seat=1, hints=True, fewer_cards=2)
    await deal(host, child)
    site.sql("UPDATE game_hostingsettings SET mail_host = 'mail.example.org'")
    return {
        "evening": {
            "cookies": {"Rosa": rosa.cookies, "Sam": sam.cookies},
            "club": club,
            "code": host.code,
            "hand": child.state["hand"],
        }
    }


async def a_coached_player(site):
    """Her round is reviewed, one of its slips is solved, and she is playing on from its middle."""
    rosa = await Visitor.guest(site, "Rosa")
    (player,) = await deal(*await seat(await rosa.table(["human", "smart"]), rosa))
    for _ in range(3):
        await player.do("end")
        await player.until(lambda state: state["turn"] == 0)
    await player.play_round()
    replay = (await rosa.get(f"/t/{player.code}/rounds/1")).headers["location"]
    (accuracy, _) = (await rosa.get(f"{replay}/review", timeout=60)).json()["accuracy"]
    site.sql("UPDATE game_slip SET solved_at = datetime() WHERE id = 1")
    again = await rosa.post(f"{replay}/again", data={"seat": "0", "step": "3"})
    (player,) = await deal(*await seat(again.headers["location"][3:9], rosa))
    await player.do("pace", pace="instant")
    state = await player.until(lambda state: state["turn"] == 0)
    return {
        "coach": {
            "cookies": rosa.cookies,
            "replay": replay,
            "accuracy": accuracy,
            "slips": site.sql("SELECT step, solved_at IS NOT NULL FROM game_slip ORDER BY step"),
            "code": player.code,
            "state": {name: state[name] for name in KEPT_OF_THE_STATE},
        }
    }


async def main(name):
    with TemporaryDirectory() as folder:
        push = {"KINGS_CORNER_PUSH_ORIGINS": NO_PUSH_SERVICE}
        async with Site(Path(folder), KINGS_CORNER_SECRET_KEY=SECRET_KEY, **push) as site:
            facts = await a_group_in_its_third_game(site) | await games_that_end_in_every_way(site)
            facts |= await a_slow_game(site) | await a_player_alone(site)
            facts |= await a_club_in_a_tournament(site) | await an_evening(site)
            facts |= await a_coached_player(site)
            await site.restart()
            await until(lambda: site.sql("SELECT 1 FROM game_outage"))
        with closing(sqlite3.connect(Path(folder, "data/kings-corner.sqlite3"))) as database:
            Path(f"{name}.sql").write_text("\n".join(database.iterdump()) + "\n")
    Path(f"{name}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
