import asyncio

from tests.support.player import play_round, position


async def waiting_room(site, seats, visitors):
    token = await site.guest("Host")
    code = await site.table(token, seats)
    tokens = [token] + [await site.guest(name) for name in visitors]
    return [await site.connect(code, each) for each in tokens]


def names(state):
    return [seat["name"] for seat in state["seats"]]


async def test_when_ten_people_take_the_last_seat_one_gets_it(site):
    _, *crowd = await waiting_room(site, ["human", "human"], ["Visitor"] * 10)
    answers = await asyncio.gather(*(visitor.ask("sit") for visitor in crowd))
    assert sorted(a.get("code", "seated") for a in answers) == ["seated"] + ["table_full"] * 9
    assert [visitor.state["you"] for visitor in crowd].count(1) == 1


async def test_start_pressed_twice_deals_once(site):
    (host,) = await waiting_room(site, ["human", "human"], [])
    assert await host.refusal("start") == "illegal"
    await host.do("assign", seat=1, kind="easy")
    other_tab = await site.connect(host.code, host.token)
    answers = await asyncio.gather(host.ask("start"), other_tab.ask("start"))
    assert sorted(answer["type"] for answer in answers) == ["error", "state"]
    events = [event["type"] for frame in host.frames for event in frame.get("events", [])]
    assert events.count("deal") == 1


async def test_free_seats_are_dropped_and_everyone_keeps_their_own_hand(site):
    seats = ["human", "human", "smart", "human", "human"]
    host, early, late = await waiting_room(site, seats, ["Early", "Late"])
    await early.do("sit")
    await late.do("sit")
    await early.do("leave")
    assert await late.refusal("start") == "forbidden"
    assert names(await host.do("start")) == ["Host", "Rusty", "Late"]
    for player in (early, late):
        await player.until(lambda state: state["phase"] != "waiting")
    assert [player.state["you"] for player in (host, early, late)] == [0, None, 2]
    assert await early.refusal("sit") == "table_full"


async def test_only_the_host_changes_seats_and_a_computer_unseats_nobody(site):
    host, friend = await waiting_room(site, ["human", "human", "human"], ["Friend"])
    await friend.do("sit")
    assert await friend.refusal("assign", seat=2, kind="easy") == "forbidden"
    for seat in (0, 1, 5):
        assert await host.refusal("assign", seat=seat, kind="easy") == "illegal"
    assert names(await host.do("assign", seat=1, kind="human")) == ["Host", None, None]


async def test_when_the_host_leaves_the_next_person_can_deal(site):
    host, friend = await waiting_room(site, ["human", "human", "smart"], ["Friend"])
    await friend.do("sit")
    await host.do("leave")
    state = await friend.do("start")
    assert (names(state), state["you"], state["host"]) == (["Friend", "Rusty"], 0, 0)


async def test_a_repeated_sit_does_not_seat_someone_who_has_since_left(site):
    _, friend = await waiting_room(site, ["human", "human"], ["Friend"])
    await friend.do("sit", id="once")
    await friend.do("leave")
    assert (await friend.do("sit", id="once"))["you"] is None


async def test_the_same_name_twice_is_told_apart(site):
    seats = ["human", "human", "human", "smart", "smart"]
    _, first, second = await waiting_room(site, seats, [" HOST ", "rusty"])
    await first.do("sit")
    assert names(await second.do("sit")) == ["Host", "HOST 2", "rusty 2", "Rusty", "Bandit"]


async def test_a_computer_plays_on_for_someone_who_leaves(site):
    host, friend = await site.game(["human", "human"])
    state = await host.do("leave")
    assert (state["you"], state["hand"], names(state)[0]) == (None, [], "Smart for Player 1")
    assert (await friend.play_round())["phase"] == "finished"


async def test_rematch_pressed_twice_makes_one_table_with_the_same_people(site):
    host, friend = await site.game(["human", "human", "easy"], rules={"draw": "start"})
    await play_round(host, friend)
    answers = await asyncio.gather(host.do("rematch"), friend.do("rematch"))
    (code,) = {answer["next_table"] for answer in answers}
    assert position((await site.connect(host.code, friend.token)).state) == position(friend.state)

    state = (await site.connect(code, friend.token)).state
    assert (state["phase"], state["you"], state["rules"]) == ("waiting", 1, host.state["rules"])
    assert names(state) == ["Player 1", "Player 2", "Pip", None, None, None]
    assert state["fairness"]["commitment"] != host.state["fairness"]["commitment"]
    assert (await site.request("GET", f"/t/{host.code}")).headers["location"] == f"/t/{code}"
    assert (await site.request("GET", f"/t/{host.code}?stay")).status_code == 200


async def test_a_new_deal_abandons_a_one_person_match(site):
    (host,) = await site.game(["human", "smart"])
    state = await host.do("rematch")
    assert (state["phase"], state["winners"], state["legal"]) == ("finished", [], [])
    assert await host.refusal("end") == "illegal"
    assert site.sql("SELECT status FROM game_table WHERE code = ?", host.code) == [("abandoned",)]
    successor = await site.connect(state["next_table"], host.token)
    assert (await successor.do("start"))["hand"] != state["hand"]


async def test_whoever_asks_for_a_rematch_can_deal_it(site):
    host, friend = await site.game(["human", "human"])
    await play_round(host, friend)
    successor = await site.connect((await friend.do("rematch"))["next_table"], friend.token)
    assert (await successor.do("start"))["phase"] == "playing"


async def test_a_new_deal_after_a_friend_left_is_against_the_computer(site):
    host, friend = await site.game(["human", "human"])
    await friend.do("leave")
    successor = await site.connect((await host.do("rematch"))["next_table"], host.token)
    assert names(await successor.do("start")) == ["Player 1", "Rusty"]
