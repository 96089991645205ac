"""Two servers share tables through a real PostgreSQL and a real Redis."""

import asyncio
import re
from itertools import product

import msgpack
import psycopg
import pytest
from redis.asyncio import from_url

from tests.support.cluster import running_cluster
from tests.support.devices import link_in
from tests.support.open_page import OpenPage
from tests.support.player import play_round, position
from tests.support.visitor import Visitor, seated
from tests.support.waiting import until

HOLD_UP = """
    CREATE FUNCTION hold_up() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END';
    CREATE TRIGGER hold_up BEFORE {} EXECUTE FUNCTION hold_up()
"""
WHEN_HELD_UP = {
    "command": "INSERT OR UPDATE OF user_id ON game_seat FOR EACH ROW WHEN (NEW.user_id > 0)",
    # After the removal has looked for the user's seats, and before it clears their name.
    "removal": "UPDATE OF name ON accounts_user FOR EACH STATEMENT",
}


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("cluster"), migrated=False) as cluster:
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
    before, rosa = host.state, await Visitor.guest(cluster.one)
    cluster.postgres.stop()
    try:
        assert await host.refusal("end", id="tap") == "unavailable"
        assert (await cluster.one.request("GET", "/healthz", timeout=30)).status_code == 503
        answers = await asyncio.gather(*(rosa.get(path, timeout=30) for path in ("/healthz", "/")))
        assert [answer.status_code for answer in answers] == [503, 503]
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
    made = cluster.one.run("demo", "--games", "6", "--anyway")
    username, password = re.search(r"as (\S+) with the password (\S+)", made.stdout).groups()
    promote = f"User.objects.filter(username='{username}').update(is_staff=True, is_superuser=True)"
    assert cluster.one.run("shell", "-c", promote).returncode == 0
    demo = Visitor(cluster.two)
    await demo.post("/sign-in", data={"username": username, "password": password})
    ((games,),) = cluster.sql(
        "SELECT count(*) FROM game_seat JOIN game_table t ON t.id = table_id"
        " JOIN accounts_user u ON u.id = user_id WHERE username = %s AND status = 'finished'",
        username,
    )
    assert (await demo.get("/history")).text.count('class="to-replay"') == games > 6
    # Less any game in which someone went out before their turn came.
    ((counted,),) = cluster.sql(
        "SELECT count(*) FROM game_outcome JOIN accounts_user u ON u.id = user_id"
        " WHERE username = %s AND counts",
        username,
    )
    assert games // 2 < counted <= games
    assert f"<dt>Games</dt><dd>{counted}</dd>" in (await demo.get("/profile")).text
    days = re.search(r"last 30 days: ([\d, ]+)", (await demo.get("/admin/")).text)[1]
    assert sum(map(int, days.split(","))) >= 6
    assert (await demo.get("/admin/game/table/?q=demo")).status_code == 200


async def cluster_admin(cluster):
    admin = await Visitor(cluster.one).register("Admin")
    promote = "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s"
    cluster.sql(f"{promote} RETURNING id", admin.username)
    return admin


def owner_at(cluster, code, seat):
    seats = "game_seat JOIN game_table t ON t.id = table_id"
    return cluster.sql(f"SELECT user_id FROM {seats} WHERE code = %s AND number = %s", code, seat)[
        0
    ][0]


async def test_bans_notices_and_the_overview_reach_across_processes(cluster):
    for site in cluster.sites:
        await site.hang_up()
    admin, (host, pest) = await cluster_admin(cluster), await split_table(cluster)
    await admin.connect(host.code)

    async def shows_online(count):
        return f"Players online</dt><dd>{count}<" in (await admin.get("/admin/")).text

    await until(lambda: shows_online(2))
    await admin.get("/admin/game/sitesettings/")
    await admin.post("/admin/game/sitesettings/1/change/", data={"notice": "Back at five"})
    for player in (host, pest):
        assert (await player.until_told("notice"))["text"] == "Back at five"
    await admin.post("/admin/game/sitesettings/1/change/", data={"notice": ""})

    ban = {"action": "ban", "_selected_action": owner_at(cluster, host.code, 1)}
    await admin.post("/admin/accounts/user/", data=ban)
    assert await until(lambda: pest.socket.close_code) == 4401
    await host.until(lambda state: state["seats"][1]["stand_in"])
    await host.until_told("company", lambda frame: frame["present"] == [0])
    await until(lambda: shows_online(1))


async def test_a_lost_phone_loses_its_sockets_in_both_processes(cluster):
    admin, lost = await cluster_admin(cluster), await Visitor.guest(cluster.two)
    (table,) = await seated([lost], "smart")
    page, hand = await OpenPage.open(lost, "/", cluster.one), table.state["hand"]
    path = f"/admin/accounts/user/{owner_at(cluster, table.code, 0)}/lost-phone/"
    link, new = link_in(await admin.post(path)), Visitor(cluster.two)
    for socket in (table.socket, page.socket):
        assert await until(lambda socket=socket: socket.close_code) == 4401
    assert (await lost.connect(table.code)).state["you"] is None

    await new.post(link)
    table, tablet = await new.connect(table.code), Visitor(cluster.one)
    assert table.state["hand"] == hand
    await tablet.post(link_in(await new.post("/account/device")))
    number = re.search(r'name="number" value="(\d+)"', (await tablet.get("/account")).text)[1]
    await tablet.post("/account/sign-out-device", data={"number": number})
    assert await until(lambda: table.socket.close_code) == 4401
    states = [(await each.connect(table.code)).state for each in (new, tablet)]
    assert [state["you"] for state in states] == [None, 0]


@pytest.mark.parametrize(
    ("removal", "command", "held_up"),
    [
        *product(["delete"], ["sit", "admit", "rematch"], WHEN_HELD_UP),
        ("ban", "rematch", "command"),
    ],
)
async def test_someone_deleted_or_banned_is_not_given_a_seat_in_the_same_instant(
    cluster, removal, command, held_up
):
    """One of the two is held up in the middle of its transaction while the other begins."""
    admin, rosa = await cluster_admin(cluster), await Visitor.guest(cluster.two, "Rosa")
    sam = await Visitor.guest(cluster.two, "Sam")
    sam_id = owner_at(cluster, await sam.table(["human", "human"]), 0)
    if command == "rematch":
        sender, _ = await seated([rosa, sam])
        await sender.do("stop")
    else:
        (host,) = await seated([rosa], "smart", "human", deal=command == "admit")
        sender = await sam.connect(host.code)
    fields = {}
    if command == "admit":
        await sender.do("ask", seat=1)
        told = await host.until_told("company", lambda frame: frame["requests"])
        sender, fields = host, {"request": told["requests"][0]["id"]}

    sam.site, ban = cluster.one, {"action": "ban", "_selected_action": sam_id}
    removals = {
        "ban": lambda: admin.post("/admin/accounts/user/", data=ban),
        "delete": lambda: sam.post("/account/delete"),
    }
    steps, tasks = (
        {"command": lambda: sender.ask(command, **fields), "removal": removals[removal]},
        {},
    )

    def waiting():
        return cluster.sql("SELECT count(*) FROM pg_locks WHERE NOT granted")[0][0]

    with psycopg.connect(cluster.postgres.url, autocommit=True) as database:
        database.execute(HOLD_UP.format(WHEN_HELD_UP[held_up]))
        try:
            database.execute("SELECT pg_advisory_lock(7)")
            tasks[held_up] = asyncio.create_task(steps.pop(held_up)())
            await until(waiting)
            ((name, step),) = steps.items()
            tasks[name] = asyncio.create_task(step())
            await until(lambda: tasks[name].done() or waiting() > 1 or sender.socket.close_code)
            database.execute("SELECT pg_advisory_unlock(7)")
            assert (await tasks["removal"]).status_code == 302
            await until(lambda: tasks["command"].done() or sender.socket.close_code)
            tasks["command"].cancel()
        finally:
            database.execute("SELECT pg_advisory_unlock_all(); DROP FUNCTION hold_up CASCADE")

    code = sender.state["next_table"] or sender.code
    seats = (await cluster.one.connect(code)).state["seats"]
    assert [seat["name"] for seat in seats if seat["name"] and seat["kind"] == "human"] == ["Rosa"]


async def test_nul_characters_and_odd_charsets_are_no_server_error(cluster):
    admin = await cluster_admin(cluster)
    for path in ("game/table/?status__exact=%00", "accounts/user/?q=a%00", "game/table/?q=%00"):
        assert (await admin.get(f"/admin/{path}")).status_code == 200
    nul = {"Cookie": 'kings_corner_session="abcdefgh\\000ijkl"'}
    assert (await cluster.one.request("GET", "/", headers=nul)).status_code == 200
    assert (await cluster.one.connect("CCCCCC", headers=nul, origin=cluster.one.url)).frames
    for charset in ("utf-7", "hex"):
        form = {"Content-Type": f"application/x-www-form-urlencoded; charset={charset}"}
        headers = form | {"Cookie": f"kings_corner_csrf={'a' * 32}"}
        refused = await cluster.one.request("POST", "/sign-in", headers=headers, content="a=+2AA-")
        assert (refused.status_code, "UTF-8" in refused.text) == (400, True)
