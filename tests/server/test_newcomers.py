"""Seats that change hands: latecomers, lost cookies, shared devices and a group's tally."""

import re

import pytest

from tests.support.player import play_round
from tests.support.visitor import Visitor


def column(state, name):
    return [seat[name] for seat in state["seats"] if seat["name"]]


async def arrive(site, code, name):
    return await site.connect(code, await site.guest(name))


async def asked_of(player):
    return (await player.until_told("company", lambda frame: frame["requests"]))["requests"][0]


async def test_the_host_lets_a_latecomer_take_over_a_computer(site):
    host, friend = await site.game(["human", "human", "smart"])
    cousin = await arrive(site, host.code, "Cousin")
    await cousin.do("ask", seat=2)
    request = await asked_of(host)
    assert (request["name"], friend.latest("company")["requests"]) == ("Cousin", [])
    assert await friend.refusal("admit", request=request["id"]) == "forbidden"
    assert cousin.state["hand"] == []

    await host.do("admit", request=request["id"])
    state = await cousin.until(lambda state: state["you"] == 2)
    assert (len(state["hand"]), column(state, "kind")) == (7, ["human"] * 3)
    await host.until_told("company", lambda frame: not frame["requests"])
    assert (await play_round(host, friend, cousin))["phase"] == "finished"


async def test_a_request_that_was_declined_cannot_be_granted(site):
    (host,) = await site.game(["human", "smart"])
    stranger = await arrive(site, host.code, "Stranger")
    await stranger.do("ask", seat=1)
    request = (await asked_of(host))["id"]
    await host.do("decline", request=request)
    await stranger.until_told("company", lambda frame: frame["own_request"]["declined"])
    assert await host.refusal("admit", request=request) == "stale"


async def test_nobody_takes_a_seat_behind_the_back_of_someone_sitting_in_it(site):
    host, cheat = await site.game(["human", "human"])
    disguise = await arrive(site, host.code, "Player 1")
    await disguise.do("ask", seat=0)
    request = (await asked_of(host))["id"]
    assert await cheat.refusal("admit", request=request) == "forbidden"
    assert await disguise.refusal("admit", request=request) == "forbidden"
    assert (await host.do("admit", request=request))["you"] is None


async def test_a_registered_players_seat_cannot_be_asked_for(site):
    owner = await Visitor(site).register("Rosa")
    stranger = await arrive(site, await owner.table(["human", "human"]), "Rosa")
    assert "Sign in" in (await stranger.ask("ask", seat=0))["message"]


async def test_a_request_follows_its_seat_through_a_swap_and_the_deal(site):
    token = await site.guest("Host")
    code = await site.table(token, ["human", "human", "easy", "smart"])
    host, cousin = await site.connect(code, token), await arrive(site, code, "Cousin")
    await cousin.do("ask", seat=2)
    state = await host.do("swap", seat=0, other=2)
    assert (column(state, "name"), state["you"], state["host"]) == (["Pip", "Host", "Rusty"], 2, 2)
    await host.do("swap", seat=0, other=3)
    await host.do("start")
    state = await host.do("admit", request=(await asked_of(host))["id"])
    assert column(state, "name") == ["Rusty", "Host", "Cousin"]


async def test_one_device_holds_several_seats_and_sees_one_hand_at_a_time(site):
    token = await site.guest("Rosa")
    rules = {"first": "host", "scoring": "penalty", "target": 500}
    code = await site.table(token, ["human"] * 4, rules=rules)
    device, friend = await site.connect(code, token), await arrive(site, code, "Friend")
    assert "Type a name" in (await device.ask("share", name="  "))["message"]
    await device.do("share", name=" Sam ", id="once")
    await device.do("share", name=" Sam ", id="once")
    await friend.do("sit")
    first = await device.do("start")
    assert (column(first, "name"), first["yours"]) == (["Rosa", "Sam", "Friend"], [0, 1])

    second = await device.do("end")
    assert (second["you"], set(second["hand"]) & set(first["hand"])) == (1, set())
    assert second["events"][0]["cards"] == []
    await play_round(device, friend)
    assert column(await device.do("next"), "ready") == [True, True, False]
    assert column(await device.do("leave"), "kind") == ["smart", "smart", "human"]


async def test_a_guest_carries_their_seat_to_another_device_with_a_link_that_works_once(site):
    phone, tablet = await Visitor.guest(site), await Visitor.guest(site, "Other")
    code, other = await phone.table(["human", "smart"]), await tablet.table(["human", "smart"])
    page = (await phone.post(f"/account/device?table={code}")).text
    link = re.search(r'value="http://[^/]+(/account/device/[^"]+)"', page)[1]

    assert "already belongs to <bdi>Other" in (await tablet.get(link)).text
    assert "Continue as" in (await Visitor(site).get(link)).text
    assert (await tablet.post(link)).headers["location"] == f"/t/{code}"
    for device in (phone, tablet):
        assert [(await device.connect(each)).state["you"] for each in (code, other)] == [0, 0]
    assert (await Visitor(site).post(link)).status_code == 404


async def test_a_group_keeps_its_tally_and_its_first_link_through_new_seats_and_rules(site):
    host, friend = await site.game(["human", "human"])
    first, wins = host.code, {"Player 1": 0, "Player 2": 0, "Pip": 0}

    async def finish_and_rematch(*players):
        state = await play_round(*players)
        for seat in state["winners"]:
            wins[state["seats"][seat]["name"]] += 1
        return (await players[0].do("rematch"))["next_table"]

    code = await finish_and_rematch(host, friend)
    host = await site.connect(code, host.token)
    await host.do("assign", seat=1, kind="human")
    await host.do("assign", seat=2, kind="easy")
    await host.do("configure", rules={"draw": "start"}, pace="instant")
    await host.do("start")
    code = await finish_and_rematch(host)

    state = (await site.connect(code, host.token)).state
    assert (state["games"], state["rules"]["draw"]) == (2, "start")
    assert column(state, "wins") == [wins["Player 1"], wins["Pip"]]
    assert (await site.request("GET", f"/t/{first}")).headers["location"] == f"/t/{code}"
    assert f"/t/{first}" in (await site.request("GET", f"/t/{code}")).text


async def test_someone_who_gives_up_a_seat_and_sits_again_still_has_their_wins(site):
    players = await site.game(["human", "human"])
    (winner,) = (await play_round(*players))["winners"]
    code = (await players[1 - winner].do("rematch"))["next_table"]
    again = await site.connect(code, players[winner].token)
    await again.do("leave")
    state = await again.do("sit")
    assert state["seats"][state["you"]]["wins"] == 1


async def test_players_carried_over_by_a_rematch_add_their_own_randomness(site):
    host, friend = await site.game(["human", "human"])
    await play_round(host, friend)
    code = (await host.do("rematch"))["next_table"]
    host, friend = [await site.connect(code, player.token) for player in (host, friend)]
    for player, nonce in ((friend, "phone"), (friend, "tablet"), (friend, "phone"), (host, "host")):
        await player.do("stir", nonce=nonce)
    dealt = await host.do("start", nonce="host")
    assert dealt["fairness"]["nonces"] == ["phone", "tablet", "host"]


async def test_while_the_host_is_away_anyone_lets_a_latecomer_in(site):
    host, friend = await site.game(["human", "human", "smart"])
    await host.close()
    await (await arrive(site, host.code, "Cousin")).do("ask", seat=2)
    state = await friend.do("admit", request=(await asked_of(friend))["id"])
    assert column(state, "name")[2] == "Cousin"


@pytest.mark.parametrize(
    ("name", "seat", "device_is_lost", "seats"),
    [
        ("Sam", 1, False, [1]),
        ("Sam", 1, True, [1]),
        ("Rosa", 0, False, [0]),
        ("Rosa", 0, True, [0, 1]),
    ],
)
async def test_a_shared_devices_seats_move_together_only_when_it_is_lost(
    site, name, seat, device_is_lost, seats
):
    token = await site.guest("Rosa")
    code = await site.table(token, ["human"] * 3)
    device, friend = await site.connect(code, token), await arrive(site, code, "Li")
    await device.do("share", name="Sam")
    await friend.do("sit")
    if device_is_lost:
        await device.close()
        await friend.until_told("company", lambda frame: frame["present"] == [2])
    phone, voucher = await arrive(site, code, name), friend if device_is_lost else device
    await phone.do("ask", seat=seat)
    await voucher.do("admit", request=(await asked_of(voucher))["id"])
    state = await phone.until(lambda state: state["yours"])
    assert (state["yours"], column(state, "name")) == (seats, ["Rosa", "Sam", "Li"])


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_match_that_someone_left_is_theirs_once_whoever_takes_a_seat_after(
    site, comes_back
):
    token, li = await site.guest("Rosa"), await Visitor.guest(site, "Li")
    code = await site.table(token, ["human", "human", "easy"], rules={"first": "host"})
    host, leaver = await site.connect(code, token), await li.connect(code)
    await leaver.do("sit")
    for player, command in ((host, "start"), (host, "end"), (leaver, "end"), (leaver, "leave")):
        await player.until(lambda state: state["version"] >= host.state["version"])
        await player.do(command)
    cousin = await arrive(site, code, "Cousin")
    await (leaver.do("ask", seat=2) if comes_back else cousin.do("ask", seat=1))
    await host.do("admit", request=(await asked_of(host))["id"])
    await play_round(host, *([leaver] if comes_back else [cousin]))
    profile = (await li.get("/profile")).text
    assert ("<dt>Games</dt><dd>1</dd>" in profile, profile.count("<bdi>Li</bdi>")) == (True, 1)
    assert ">Left<" in (await li.get("/history")).text


async def test_a_link_for_another_device_does_not_swallow_a_fellow_player(site):
    mum, dad = await Visitor.guest(site, "Mum"), await Visitor.guest(site, "Dad")
    code = await mum.table(["human", "human"])
    await (await dad.connect(code)).do("sit")
    link = re.search(r'value="http://[^/]+([^"]+)"', (await mum.post("/account/device")).text)[1]
    assert "private window" in (await dad.post(link)).text
    assert (await dad.connect(code)).state["yours"] == [1]

    private_window = Visitor(site)
    await private_window.post(link)
    await mum.register("Mum")
    assert (await private_window.connect(code)).state["yours"] == [0]
