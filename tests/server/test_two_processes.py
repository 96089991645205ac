"""Two servers share tables through a real PostgreSQL and a real Redis."""

import asyncio
import re

import msgpack
import pytest
from redis.asyncio import from_url

from tests.support.cluster import running_cluster
from tests.support.player import play_round, position
from tests.support.visitor import Visitor
from tests.support.waiting import until


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


async def split_table(cluster, *computers, **settings):
    token = await cluster.one.guest("Zoë 🎉")
    code = await cluster.two.table(
        token, ["human", "human", *computers], rules={"first": "host"}, **settings
    )
    host = await cluster.one.connect(code, token)
    friend = await cluster.two.connect(code, await cluster.two.guest("Friend"))
    await friend.do("sit")
    await host.do("start")
    await friend.until(lambda state: state["phase"] == "playing")
    return host, friend


async def test_a_round_is_played_across_two_processes(cluster):
    host, friend = await split_table(cluster, "smart")
    await play_round(host, friend)
    assert host.state["result"] == friend.state["result"] is not None
    assert [frame["version"] for frame in friend.states] == list(
        range(1, host.state["version"] + 1)
    )
    assert cluster.one.take_log() == cluster.two.take_log() == ""


async def test_redis_carries_news_to_both_processes_and_no_hidden_cards(cluster):
    async with from_url(cluster.redis.url) as redis, redis.pubsub() as listener:
        before = set(await redis.pubsub_channels("*table*"))
        host, _ = await split_table(cluster)
        (group,) = set(await redis.pubsub_channels("*table*")) - before
        assert await redis.pubsub_numsub(group) == [(group, 2)]
        await listener.subscribe(group)
        await listener.get_message(timeout=5)
        await host.do("end")
        news = await until(listener.get_message)
    assert msgpack.unpackb(news["data"])["version"] == host.state["version"]
    assert [
        card for card in host.state["hand"] if f"'{card}'" in str(msgpack.unpackb(news["data"]))
    ] == []


async def test_races_between_processes_have_one_winner(cluster):
    token = await cluster.one.guest()
    code = await cluster.one.table(token, ["human", "human"], rules={"first": "host"})
    sites = [cluster.one, cluster.two]
    crowd = [await site.connect(code, await site.guest()) for site in sites * 5]
    answers = await asyncio.gather(*(visitor.ask("sit") for visitor in crowd))
    assert [answer["type"] for answer in answers].count("state") == 1

    tabs = [await site.connect(code, token) for site in sites]
    answers = await asyncio.gather(*(tab.ask("start") for tab in tabs))
    assert sorted(answer["type"] for answer in answers) == ["error", "state"]
    answers = await asyncio.gather(*(tab.do("end", id="same", version=3) for tab in tabs))
    assert [len(answer["hand"]) for answer in answers] == [8, 8]


async def test_the_other_process_plays_for_a_computer_when_one_dies(cluster):
    host, friend = await split_table(cluster, "smart", pace="normal")
    await host.do("end")
    await friend.until(lambda state: state["legal"])
    await friend.do("end")
    cluster.two.kill()
    await host.until(lambda state: state["stock"] < friend.state["stock"] or state["result"])
    await cluster.two.start()


async def test_games_go_on_without_redis(cluster):
    host, friend = await split_table(cluster)
    cluster.redis.stop()
    try:
        answered = await host.do("end")
        # The second process has had no news, and must look in the log before it refuses.
        await friend.do("end", version=answered["version"])
        await host.until(lambda state: state["version"] == answered["version"] + 1)
    finally:
        await cluster.redis.start()


async def test_without_the_database_moves_are_refused_and_then_it_heals(cluster):
    host, friend = await split_table(cluster)
    before = host.state
    cluster.postgres.stop()
    try:
        assert await host.refusal("end", id="tap") == "unavailable"
        assert (await cluster.one.request("GET", "/healthz", timeout=30)).status_code == 503
    finally:
        cluster.postgres.start()
    assert position(host.state) == position(before)

    async def lands():
        return (await host.ask("end", id="tap"))["type"] == "state"

    await until(lands, seconds=60)
    state = await friend.until(lambda state: state["turn"] == 1, seconds=60)
    assert state["seats"][0]["cards"] == 8
    # This process has not written since the restart, so its connection is a dead one.
    await friend.do("end")


async def test_presence_and_chat_cross_processes_and_a_dead_process_leaves_no_ghosts(cluster):
    host, friend = await split_table(cluster)
    await host.until_told("company", lambda frame: frame["present"] == [0, 1])
    await friend.do("chat", text="Hello")
    assert (await host.until_told("chat"))["lines"][0]["name"] == "Friend"
    cluster.two.kill()
    try:
        await host.until_told("company", lambda frame: frame["present"] == [0], seconds=30)
    finally:
        await cluster.two.start()


async def test_history_and_the_admins_figures_are_right_on_postgresql(cluster):
    made = cluster.one.run("demo", "--games", "6")
    username, password = re.search(r"as (\S+) with the password (\S+)", made.stdout).groups()
    promote = f"User.objects.filter(username='{username}').update(is_staff=True, is_superuser=True)"
    assert cluster.one.run("shell", "-c", promote).returncode == 0
    demo = Visitor(cluster.two)
    await demo.post("/sign-in", data={"username": username, "password": password})
    assert (await demo.get("/history")).text.count("Check the deal") == 6
    assert "<dt>Games</dt><dd>6</dd>" in (await demo.get("/profile")).text
    days = re.search(r"last 30 days: ([\d, ]+)", (await demo.get("/admin/")).text)[1]
    assert sum(map(int, days.split(","))) >= 6
    assert (await demo.get("/admin/game/round/?q=demo")).status_code == 200
