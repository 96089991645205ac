"""A seat can follow its player to another browser, but a hand is seen only by its player."""

import pytest

from tests.support.player import play_round
from tests.support.visitor import Visitor, seated

LONG_MATCH = {"scoring": "penalty", "target": 500}


def names(state):
    return [seat["name"] for seat in state["seats"] if seat["name"]]


async def go_away(player, witness):
    seats = set(player.state["yours"])
    await player.close()
    await witness.until_told("company", lambda frame: not seats & set(frame["present"]))


async def let_in(site, voucher, seat, asker=None):
    asker = asker or await site.connect(voucher.code, await site.guest("Typed elsewhere"))
    await asker.do("ask", seat=seat)
    told = await voucher.until_told("company", lambda frame: frame["requests"])
    version = (await voucher.do("admit", request=told["requests"][0]["id"]))["version"]
    await voucher.until_told("company", lambda frame: not frame["requests"])
    await asker.until(lambda state: state["version"] >= version)
    return asker


async def test_another_players_word_moves_the_seat_only_at_the_next_deal(site):
    cheat, owner = await site.game(["human", "human"], rules=LONG_MATCH)
    await go_away(owner, cheat)
    disguise = await let_in(site, cheat, 1)
    await disguise.until_told("company", lambda frame: frame["promised"] == [1])
    assert await disguise.refusal("sit") == "table_full"
    assert (await cheat.play_round())["phase"] == "scored"
    assert {(state["you"], len(state["hand"])) for state in disguise.states} == {(None, 0)}

    await cheat.do("next")
    state = await disguise.until(lambda state: state["round"] == 2)
    assert (state["you"], len(state["hand"]), state["seats"][1]["kind"]) == (1, 7, "human")
    assert names(state) == ["Player 1", "Player 2"]


async def test_an_owner_who_is_back_within_the_round_is_told_and_keeps_the_seat(site):
    cheat, owner = await site.game(["human", "human"], rules=LONG_MATCH)
    await go_away(owner, cheat)
    disguise = await let_in(site, cheat, 1)
    back = await site.connect(owner.code, owner.token)
    seat = back.state["seats"][1]
    assert (back.state["hand"], seat["promised"], seat["stand_in_by"]) == (
        owner.state["hand"],
        True,
        0,
    )

    await back.do("sit")
    await disguise.until_told("company", lambda frame: frame["promised"] == [])
    await play_round(cheat, back)
    await cheat.do("start")
    assert (await disguise.until(lambda state: state["round"] == 2))["you"] is None


async def test_a_promised_seat_moves_at_the_rematch_and_its_owner_can_still_take_it_back(site):
    cheat, owner = await site.game(["human", "human"])
    await go_away(owner, cheat)
    disguise = await let_in(site, cheat, 1)
    await cheat.play_round()
    code = (await cheat.do("rematch"))["next_table"]
    disguise = await site.connect(code, disguise.token)
    assert (disguise.state["you"], names(disguise.state)) == (1, ["Player 1", "Player 2"])

    back = await site.connect(code, owner.token)
    assert (await back.until_told("company"))["lost"] == [1]
    assert (await back.do("sit"))["yours"] == [1]
    await disguise.until(lambda state: state["you"] is None)
    assert await disguise.refusal("reclaim") == "forbidden"


@pytest.mark.parametrize("between_rounds", [False, True])
async def test_before_a_deal_a_seat_moves_at_once_and_its_owner_outranks_later_holders(
    site, between_rounds
):
    people = [await Visitor.guest(site, name) for name in ("Rosa", "Sam")]
    host, owner = await seated(people, deal=between_rounds, rules=LONG_MATCH)
    if between_rounds:
        await play_round(host, owner)
    await go_away(owner, host)
    second = await let_in(site, host, 1)
    third = await let_in(site, second, 1)
    assert (third.state["you"], names(third.state)) == (1, ["Rosa", "Sam"])
    assert second.latest("company")["lost"] == []

    await host.do("start")
    back = await people[1].connect(host.code)
    assert len((await back.do("reclaim"))["hand"]) == 7
    assert (await third.until(lambda state: state["you"] is None))["hand"] == []
    assert [await each.refusal("reclaim") for each in (second, third)] == ["forbidden"] * 2


async def test_an_owner_who_meant_it_gives_up_their_claim(site):
    host, owner = await seated([await Visitor.guest(site) for _ in range(2)], deal=False)
    headers = dict(owner.socket.request.headers)
    await go_away(owner, host)
    await let_in(site, host, 1)
    back = await site.connect(host.code, headers={"Cookie": headers["cookie"]}, origin=site.url)
    await back.do("disclaim")
    assert (back.latest("company")["lost"], await back.refusal("reclaim")) == ([], "forbidden")


async def test_the_owners_own_device_passes_the_hand_on_at_once(site):
    owner, _ = await site.game(["human", "human"])
    hand = owner.state["hand"]
    assert (await let_in(site, owner, 0)).state["hand"] == hand


@pytest.mark.parametrize("mid_round", [False, True])
async def test_a_shared_phone_that_answers_with_its_second_name_recovers_both_seats(
    site, mid_round
):
    token = await site.guest("Rosa")
    code = await site.table(token, ["human"] * 4, rules=LONG_MATCH)
    phone = await site.connect(code, token)
    await phone.do("share", name="Sam")
    friend, other = [await site.connect(code, await site.guest(name)) for name in ("Li", "Ana")]
    for player in (friend, other):
        await player.do("sit")
    if mid_round:
        await phone.do("start")
    await go_away(phone, friend)

    phone = await let_in(site, friend, 1)
    await phone.until_told("company", lambda frame: frame["left_behind"] == [0])
    assert await phone.refusal("ask", seat=3) == "illegal"
    await let_in(site, friend, 0, phone)
    if mid_round:
        await play_round(friend, other)
        await friend.do("start")
    state = await phone.until(lambda state: state["yours"] == [0, 1])
    assert names(state) == ["Rosa", "Sam", "Li", "Ana"]


async def test_an_owner_who_asks_for_the_rematch_keeps_a_promised_seat(site):
    cheat, owner = await site.game(["human", "human"])
    await go_away(owner, cheat)
    await let_in(site, cheat, 1)
    await cheat.play_round()
    code = (await (await site.connect(owner.code, owner.token)).do("rematch"))["next_table"]
    state = (await site.connect(code, owner.token)).state
    assert (state["you"], state["seats"][1]["missed_last_game"]) == (1, True)


async def test_a_claim_on_a_seat_lasts_for_that_game_and_the_next(site):
    people = [await Visitor.guest(site) for _ in range(2)]
    host, owner = await seated(people, deal=False)
    await go_away(owner, host)
    await let_in(site, host, 1)
    told = []
    for _ in range(3):
        await host.do("start")
        await host.do("stop")
        told.append((await (await people[1].connect(host.code)).until_told("company"))["lost"])
        host = await people[0].connect((await host.do("rematch"))["next_table"])
    assert told == [[1], [1], []]


async def test_a_request_for_a_guests_seat_lapses_when_they_register(site):
    people = [await Visitor.guest(site) for _ in range(2)]
    host, owner = await seated(people, deal=False)
    await go_away(owner, host)
    await (await site.connect(host.code, await site.guest())).do("ask", seat=1)
    (request,) = (await host.until_told("company", lambda frame: frame["requests"]))["requests"]
    await people[1].register("Sam")
    assert "has an account" in (await host.ask("admit", request=request["id"]))["message"]
