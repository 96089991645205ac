"""Open pages hear of changes that are made in another process, whatever becomes of Redis."""

import asyncio

import pytest

from tests.support.cluster import running_cluster
from tests.support.open_page import OpenPage
from tests.support.site import Site, patched, patched_after_setup
from tests.support.visitor import Visitor
from tests.support.waiting import until

# While the file exists, news is lost on its way to Redis, and nothing else is.
LOSSY = """
from pathlib import Path
from channels_redis.pubsub import RedisPubSubLoopLayer as Layer
from game.live import hub
hub.PRESENCE_REPORT_SECONDS = hub.REFRESH_PAGES_SECONDS = 1
async def lossy(self, group, message, send=Layer.group_send):
    if message.get("topics") and Path("../lose").exists():
        Path("../lose").unlink()
    else:
        await send(self, group, message)
Layer.group_send = lossy
"""


async def test_a_lost_message_or_a_dead_redis_leaves_no_page_stale(tmp_path):
    async with running_cluster(tmp_path, command=patched_after_setup(LOSSY)) as cluster:
        rosa = await Visitor.guest(cluster.one)
        club = (await rosa.post("/api/clubs", json={"name": "Club"})).json()["code"]
        page = await OpenPage.open(rosa, f"/c/{club}", cluster.two)

        async def say(text):
            await rosa.post(f"/c/{club}/chat", data={"text": text, "key": text})
            await page.shows(text)

        await say("Delivered")
        (tmp_path / "lose").touch()
        await say("Lost")
        assert not (tmp_path / "lose").exists()
        cluster.redis.stop()
        await say("Without Redis")
        await cluster.redis.start()
        await page.close()


async def test_online_means_on_the_site_and_a_closed_search_is_gone_at_once(own_site):
    rosa, sam = await Visitor.guest(own_site), await Visitor.guest(own_site, "Sam")
    club = (await rosa.post("/api/clubs", json={"name": "Club"})).json()["code"]
    await sam.post(f"/api/clubs/{club}/join")
    members, lobby = await OpenPage.open(rosa, f"/c/{club}"), await OpenPage.open(rosa, "/lobby")
    assert (members.html.count('class="here"'), "Nobody else" in lobby.html) == (1, True)
    rules = await OpenPage.open(sam, "/rules")
    await members.until(lambda: members.html.count('class="here"') == 2)
    await lobby.shows("1 other person is on the site")

    code = (await sam.post("/api/lobby/quick")).json()["code"]
    search = await sam.connect(code)
    await lobby.shows("1 person is waiting")
    await search.close()
    await lobby.shows("Nobody is waiting", seconds=2.5)
    assert (await sam.connect(code)).state["you"] == 0, "A reload keeps the seat."
    await own_site.hang_up()
    await until(lambda: not own_site.sql("SELECT 1 FROM game_seat WHERE user_id IS NOT NULL"), 10)
    await rules.close()
    await members.until(lambda: members.html.count('class="here"') == 1)
    await asyncio.gather(members.close(), lobby.close())


@pytest.mark.parametrize("feeds", [["a"] * 9, ["x" * 201], ["a\0"], "alerts"])
async def test_a_subscription_that_no_page_would_send_is_refused(site, feeds):
    (host,) = await site.game(["human", "easy"])
    assert await host.refusal("subscribe", feeds=feeds) == "malformed"


async def test_past_its_limit_an_address_is_refused_at_once_and_holds_up_no_file(tmp_path):
    stuck = patched_after_setup("""
import time
from game.common import limits
from game.live import page_queue
from game.views import home
limits.OPEN_REQUESTS.most, page_queue.TURN_SECONDS = 3, 60
home.last_choices = lambda *_: time.sleep(60)
""")
    async with Site(tmp_path, command=stuck, KINGS_CORNER_RATE_LIMITS="on") as site:
        first = await site.request("GET", "/static/icon.svg")
        waiting = [asyncio.create_task(site.request("GET", "/", timeout=60)) for _ in range(4)]
        refused = await next(asyncio.as_completed(waiting))
        assert (refused.status_code, "Too many requests" in refused.text) == (429, True)
        assert (await site.request("GET", "/api/push")).json()["code"] == "rate_limited"
        assert (await site.request("GET", "/healthz")).status_code == 200
        assert (await site.request("GET", "/static/icon.svg")).content == first.content
        unchanged = {"If-None-Match": first.headers["etag"]}
        assert (await site.request("GET", "/static/icon.svg", headers=unchanged)).status_code == 304
        for each in waiting:
            each.cancel()


async def test_static_files_keep_their_encodings_and_a_missing_one_sets_no_cookie(site):
    path = "/static/service-worker.js"
    for encoding in "gzip", "identity", "gzip":
        answer = await site.request("GET", path, headers={"Accept-Encoding": encoding})
        assert answer.headers.get("content-encoding", "identity") == encoding
        assert "addEventListener" in answer.text
        assert "default-src 'self'" in answer.headers["content-security-policy"]
    missing = await site.request("GET", "/static/nothing.js")
    assert (missing.status_code, "set-cookie" in missing.headers) == (404, False)


async def test_a_body_may_be_sent_in_chunks(site):
    async def chunks():
        yield b'{"name": '
        yield b'"Rosa"}'

    assert (await site.request("POST", "/api/guests", content=chunks())).status_code == 201


async def test_open_pages_do_not_use_up_the_sockets_that_tables_need(tmp_path):
    few = patched("from game.common.limits import *; OPEN_SOCKETS.most = OPEN_PAGES.most = 1")
    async with Site(tmp_path, command=few, KINGS_CORNER_RATE_LIMITS="on") as site:
        rosa = await Visitor.guest(site)
        page = await OpenPage.open(rosa, "/")
        assert (await rosa.connect(await rosa.table(["human", "easy"]))).state
        await page.close()
