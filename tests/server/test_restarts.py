"""The server is killed with SIGKILL, and no game is lost."""

from tests.support.player import position
from tests.support.waiting import until


async def test_an_answered_move_survives_and_is_not_applied_again(own_site):
    host, _ = await own_site.game(["human", "human"])
    command = {"type": "end", "id": "tap", "version": host.state["version"]}
    answered = await host.do(command)
    await host.close()
    host = await own_site.connect(host.code, host.token)
    assert position(await host.do(command)) == position(answered)

    await own_site.restart()

    host = await own_site.connect(host.code, host.token)
    assert position(host.state) == position(answered)
    repeated = await host.do(command)
    assert (position(repeated), repeated["events"]) == (position(answered), [])
    assert [seat["cards"] for seat in repeated["seats"]] == [8, 7]


def last_turn(site, code):
    rows = "game_logrow JOIN game_table t ON t.id = table_id WHERE code = ?"
    return site.sql(f"SELECT turn FROM {rows} ORDER BY version DESC LIMIT 1", code)[0][0]


async def test_computers_carry_on_by_themselves_to_the_same_result(own_site):
    (undisturbed,) = await own_site.game(["human", "smart", "smart"])
    await undisturbed.do("end")
    expected = await undisturbed.until(lambda state: state["turn"] == 0)

    (host,) = await own_site.game(["human", "smart", "smart"], pace="fast")
    await host.do("end")
    await host.until(lambda state: state["version"] > 3)
    own_site.kill()
    assert last_turn(own_site, host.code) != 0
    await own_site.start()

    await until(lambda: last_turn(own_site, host.code) == 0)
    host = await own_site.connect(host.code, host.token)
    expected["seats"][0]["face"] = host.state["seats"][0]["face"]
    assert position(host.state) == position(expected) | {"pace": "fast"}


async def test_a_pass_before_a_crash_still_counts_toward_a_block(own_site):
    people = await own_site.game(["human"] * 6)

    async def end_turn(turn):
        await people[turn % 6].until(lambda state: state["legal"])
        return await people[turn % 6].do("end")

    for turn in range(9):
        state = await end_turn(turn)
    assert (state["stock"], state["events"]) == (0, [{"type": "end", "seat": 2, "passed": True}])
    await own_site.restart()
    people = [await own_site.connect(person.code, person.token) for person in people]
    assert [(await end_turn(turn))["phase"] for turn in (9, 10)] == ["playing", "playing"]
    assert (await end_turn(11))["result"]["blocked"]


async def test_deals_differ_after_a_restart(own_site):
    hands = []
    for _ in range(2):
        token = await own_site.guest()
        host = await own_site.connect(await own_site.table(token, ["human", "smart"]), token)
        hands.append((await host.do("start"))["hand"])
        await own_site.restart()
    assert hands[0] != hands[1]


async def test_a_move_that_cannot_be_saved_is_never_confirmed(own_site):
    host, friend = await own_site.game(["human", "human"])
    own_site.sql("CREATE TRIGGER refuse BEFORE INSERT ON game_logrow BEGIN DELETE FROM no; END")
    assert await host.refusal("end", id="tap") == "unavailable"
    assert (host.state["turn"], friend.state["turn"]) == (0, 0)
    own_site.sql("DROP TRIGGER refuse")
    assert (await host.do("end", id="tap"))["turn"] == 1
