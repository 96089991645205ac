"""The profile, the history and the group's tally count only what was really won and lost."""

import re

import pytest

from tests.support.browser import PASSWORD
from tests.support.player import play_round
from tests.support.visitor import Visitor, owner_id, seated, table_id

NOTHING = (0, 0, [])


async def why_not_counted(visitor):
    return re.findall(r"Not in your record: (.*?)\.<", (await visitor.get("/history")).text)


def tally(state):
    everyone = [*state["seats"], *state["past_winners"]]
    return {each["name"]: each["wins"] for each in everyone if each["name"] and each["wins"]}


async def test_a_match_stopped_in_its_first_round_has_no_winner(site):
    rosa = await Visitor.guest(site)
    (player,) = await seated([rosa], "expert")
    await player.do("end")
    await player.until(lambda state: state["legal"])
    state = await player.do("stop")
    assert (state["phase"], state["winners"], state["ended_early"]) == ("finished", [], "stopped")
    assert (state["events"], state["results"], state["games"]) == ([], [], 0)
    assert await rosa.record() == (1, 0, ["Expert 1 0 1"])


@pytest.mark.parametrize("scoring", ["penalty", "chips"])
async def test_a_match_stopped_later_names_the_leader_but_goes_into_no_record(site, scoring):
    people = [await Visitor.guest(site) for _ in range(2)]
    host, friend = await seated(people, rules={"scoring": scoring})
    assert host.state["leaders"] == []
    await play_round(host, friend)
    leaders = (await host.do("start"))["leaders"]
    state = await host.do("stop")
    assert state["winners"] == leaders == state["results"][0]["winners"]
    assert [await person.record() for person in people] == [NOTHING] * 2
    assert await why_not_counted(people[0]) == ["the match was stopped early"]
    again = await people[0].connect((await host.do("rematch"))["next_table"])
    assert (again.state["games"], tally(again.state)) == (0, {})


async def test_a_deal_tried_again_does_not_count_and_has_no_shuffle_to_check(site):
    rosa = await Visitor.guest(site)
    (player,) = await seated([rosa], "easy")
    await player.play_round()
    before, replay = await rosa.record(), await rosa.get(f"/t/{player.code}/rounds/1")
    opened = await rosa.post(replay.headers["location"] + "/again", data={"seat": "0"})
    player = await rosa.connect(opened.headers["location"][3:9])
    await player.do("pace", pace="instant")
    await player.do("start")
    assert (await player.play_round())["games"] == 0
    assert (await rosa.record(), before[0]) == (before, 1)
    assert await why_not_counted(rosa) == ["the deal was tried again, with every hand known"]
    check = await rosa.get(f"/t/{player.code}/deals")
    assert (check.status_code, "same cards on purpose" in check.text) == (200, True)


async def test_a_game_that_smart_finished_is_not_the_absent_players_even_once_they_are_deleted(
    site,
):
    admin, rosa = await Visitor.staff(site), await Visitor.guest(site, "Rosa")
    sam = await Visitor(site).register("Sam")
    await play_round(*await seated([rosa, sam]))
    host, _ = await seated([rosa, sam])
    await admin.post(f"/admin/game/table/{table_id(site, host.code)}/stand-in/1/")
    await host.play_round()
    assert (await sam.record())[0] == 1
    assert await why_not_counted(sam) == ["Smart finished it while you were away"]

    games, wins, (row,) = await rosa.record()
    assert (games, row[:6]) == (2, "Sam 1 ")
    await sam.post("/account/delete", data={"password": PASSWORD})
    assert await rosa.record() == (games, wins, [row.replace("Sam", "Deleted accounts")])
    assert [seat["name"] for seat in (await site.connect(host.code)).state["seats"]] == [
        "Rosa",
        "Player 2",
    ]


async def test_deleting_an_account_does_not_turn_a_game_it_left_into_one_against_smart(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    host, leaver = await seated([rosa, sam])
    await leaver.do("leave")
    await host.play_round()
    (row,) = (await rosa.record())[2]
    await sam.post("/account/delete")
    assert (await rosa.record())[2] == [row.replace("Sam", "Deleted accounts")]


async def test_the_tally_keeps_the_wins_of_a_computer_whose_seat_a_latecomer_takes(site):
    (host,) = await site.game(["human", "smart"])
    while host.state["phase"] == "playing":
        await host.do("end")
        await host.until(lambda state: state["legal"] or state["result"])
    assert tally(host.state) == {"Rusty": 1}
    host = await site.connect((await host.do("rematch"))["next_table"], host.token)
    await host.do("start")
    cousin = await site.connect(host.code, await site.guest("Cousin"))
    await cousin.do("ask", seat=1)
    (request,) = (await host.until_told("company", lambda frame: frame["requests"]))["requests"]
    assert tally(await host.do("admit", request=request["id"])) == {"Rusty": 1}

    expected = tally(await play_round(host, cousin))
    host = await site.connect((await host.do("rematch"))["next_table"], host.token)
    assert (tally(host.state), expected["Rusty"], host.state["games"]) == (expected, 1, 2)
    state = await host.do("assign", seat=2, kind="smart")
    assert (tally(state), state["past_winners"]) == (expected, [])


async def test_the_friends_form_means_what_it_says_for_one_person_against_computers(site):
    rosa = await Visitor.guest(site)
    player = await rosa.connect((await rosa.post("/play/friends")).headers["location"][3:])
    await player.do("assign", seat=1, kind="easy")
    state = await player.do("start")
    assert (state["hints"], state["undo"], await player.refusal("hint")) == (
        False,
        "turn",
        "forbidden",
    )


async def test_a_ban_takes_no_wins_out_of_the_tally(site):
    admin, players = await Visitor.staff(site), await site.game(["human", "human"])
    state = await play_round(*players)
    (winner,) = state["winners"]
    ban = {"action": "ban", "_selected_action": owner_id(site, players[0].code, winner)}
    await admin.post("/admin/accounts/user/", data=ban)
    code = (await players[1 - winner].do("rematch"))["next_table"]
    assert tally((await site.connect(code)).state) == tally(state)
