"""A database that an earlier release wrote opens whole, and its games go on."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.site import ROOT, Site

DUMPS = sorted((ROOT / "tests/stored").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda file: file.stem)
async def test_a_group_finds_its_game_its_tally_and_its_replays(tmp_path, dump):
    then = json.loads(dump.with_suffix(".json").read_text())
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/kings-corner.sqlite3")) as database:
        database.executescript(dump.read_text())

    async with Site(tmp_path) as site:
        player = await site.connect(then["code"], then["token"])
        assert {name: player.state[name] for name in then["state"]} == then["state"]
        assert [seat["wins"] for seat in player.state["seats"]] == then["wins"]
        assert player.state["games"] == 2
        await player.do("end")

        first = await site.request("GET", f"/t/{then['first']}")
        assert first.headers["location"] == f"/t/{then['code']}"
        replay = await site.request("GET", f"/t/{then['first']}/rounds/1", follow_redirects=True)
        assert replay.status_code == 200
        assert site.sql("SELECT count(*) FROM game_table WHERE dealt_at IS NULL") == [(0,)]
