"""What a program at a table can rely on, over a real socket."""

import asyncio
import json

import pytest
import websockets

from game.engine import shuffle
from game.engine.choosing import OPTIONS
from game.engine.scoring import SYSTEMS
from tests.support.player import play_round, position


async def test_a_match_of_several_rounds_is_played_and_recorded(site):
    rules = {"scoring": "penalty", "target": 15}
    host, friend = await site.game(["human", "human", "smart"], rules=rules)
    opening_hand, promise = host.state["hand"], host.state["fairness"]["commitment"]
    while (await play_round(host, friend))["phase"] == "scored":
        assert (await host.do("next"))["phase"] == "scored"
        assert (await friend.do("next"))["phase"] == "playing"
        await host.until(lambda state: state["phase"] == "playing")

    end = host.state
    totals = [seat["score"] for seat in end["seats"]]
    assert end["round"] > 1
    assert max(totals) >= 15
    assert end["winners"] == [seat for seat, total in enumerate(totals) if total == min(totals)]
    assert shuffle.commitment(end["fairness"]["secret"]) == promise
    assert list(shuffle.shuffled(end["fairness"]["secret"], 1, [])[:7]) == opening_hand
    versions = [frame["version"] for frame in friend.states]
    assert versions == list(range(1, end["version"] + 1))

    joined = "JOIN game_table t ON t.id = table_id WHERE code = ? ORDER BY number"
    seats = site.sql(f"SELECT status, score, won FROM game_seat {joined}", host.code)
    assert seats == [("finished", total, total == min(totals)) for total in totals]
    rounds = site.sql(f"SELECT points FROM game_round {joined}", host.code)
    assert [json.loads(points) for (points,) in rounds] == [r["points"] for r in end["results"]]


async def test_nonces_from_sit_and_start_change_the_deal(site):
    token = await site.guest()
    code = await site.table(token, ["human", "human"])
    site.fix_secret(code, "fixed")
    host, friend = await site.connect(code, token), await site.connect(code, await site.guest())
    await friend.do("sit", nonce="one")
    state = await host.do("start", nonce="two")
    assert state["fairness"]["nonces"] == ["one", "two"]
    assert state["hand"] == list(shuffle.shuffled("fixed", 1, ["one", "two"])[:7])


BAD_FRAMES = [
    ("not json", None),
    ("", None),
    ("[]", None),
    ("[" * 3000, None),
    (b'{"type": "end", "id": "b"}', None),
    ('{"type": "end"}', None),
    ('{"type": "end", "id": 7}', None),
    ('{"type": "end", "id": "\\ud800", "version": 3}', None),
    (json.dumps({"type": "end", "id": "x" * 65, "version": 3}), None),
    ('{"id": "a"}', "a"),
    ('{"type": "dance", "id": "a"}', "a"),
    ('{"type": "end", "id": "a"}', "a"),
    ('{"type": "end", "id": "a", "version": "3"}', "a"),
    ('{"type": "end", "id": "a", "version": true}', "a"),
    ('{"type": "play", "id": "a", "version": 3, "card": "1X", "to": "N"}', "a"),
    ('{"type": "move", "id": "a", "version": 3, "from": "N", "to": "up"}', "a"),
    ('{"type": "sit", "id": "a", "nonce": "\\u0000"}', "a"),
    ('{"type": "sit", "id": "a", "nonce": "a\\n"}', "a"),
    (json.dumps({"type": "end", "id": "a", "version": 3, "padding": "x" * 100_000}), "a"),
]


async def test_bad_commands_get_a_clear_answer_and_the_table_plays_on(site):
    host, friend = await site.game(["human", "human"])
    stranger = await site.connect(host.code)
    before = host.state
    for frame, reply_to in BAD_FRAMES:
        assert (await host.send_raw(frame, reply_to))["code"] == "malformed", frame
    assert await host.refusal("end", version=before["version"] - 1) == "stale"
    assert await host.refusal("end", version=10**30) == "stale"
    assert await host.refusal("play", card=friend.state["hand"][0], to="N") == "illegal"
    assert await host.refusal("move", to="N", **{"from": "NE"}) == "illegal"
    assert await host.refusal("next") == "illegal"
    assert await host.refusal("hint") == "forbidden"
    assert await friend.refusal("end") == "not_your_turn"
    for command in ("sit", "end", "undo", "start", "next", "hint", "rematch", "leave"):
        assert await stranger.refusal(command) == "forbidden"

    assert position((await site.connect(host.code, host.token)).state) == position(before)
    assert (await play_round(host, friend))["phase"] == "finished"


async def test_a_huge_frame_closes_only_its_own_socket_and_says_why(site):
    (host,) = await site.game(["human", "smart"])
    other_tab = await site.connect(host.code, host.token, compression=None)
    with pytest.raises(websockets.ConnectionClosed):  # noqa: PT012
        await other_tab.socket.send("x" * 2_000_000)
        await other_tab.socket.wait_closed()
        await other_tab.socket.send("")
    assert other_tab.socket.close_code == 1009
    await host.do("end")


async def test_a_double_tap_on_end_turn_draws_once(site):
    host, friend = await site.game(["human", "human"])
    other_tab = await site.connect(host.code, host.token)
    answers = await asyncio.gather(host.ask("end"), host.ask("end"), other_tab.ask("end"))
    assert sorted(answer.get("code", "done") for answer in answers) == ["done", "stale", "stale"]
    await friend.until(lambda state: state["turn"] == 1)
    assert [seat["cards"] for seat in friend.state["seats"]] == [8, 7]


async def test_ids_belong_to_one_player_and_may_hold_anything(site):
    host, friend = await site.game(["human", "human"])
    await host.do("end", id="same\0id")
    await friend.until(lambda state: state["legal"])
    assert (await friend.do("end", id="same\0id"))["turn"] == 0


async def test_commands_sent_without_waiting_run_in_order(site):
    host, _ = await site.game(["human", "human"])
    first = host.state["legal"][0]
    answers = await asyncio.gather(
        host.do(first, id="1"),
        host.do("undo", id="2", version=None, after="1"),
        host.do(first, id="3", version=None, after="2"),
        host.do("end", id="4", version=None, after="3"),
    )
    assert [answer["version"] for answer in answers] == [4, 5, 6, 7]


async def test_a_hint_is_legal_is_logged_and_marks_the_round(site):
    (host,) = await site.game(["human", "smart"])
    before = host.state
    assert (await host.do("hint"))["action"] in before["legal"]
    again = (await site.connect(host.code, host.token)).state
    assert (again["version"], before["assisted"], again["assisted"]) == (3, False, True)


async def test_undoing_end_turn_takes_back_the_draw_and_the_reply(site):
    (host,) = await site.game(["human", "smart"])
    before = host.state
    await host.do("end")
    await host.until(lambda state: state["turn"] == 0)
    after = await host.do("undo")
    before["seats"][0]["had_turn"] = True
    changed = {"version": after["version"], "assisted": True, "if_ended_now": "loss"}
    assert position(after) == position(before) | changed


async def test_a_spectator_coming_and_going_changes_nothing_and_sees_no_hand(site):
    host, friend = await site.game(["human", "human"])
    heard = len(host.frames)
    for token in (None, await site.guest("Visitor")):
        await (await site.connect(host.code, token)).close()
    spectator = await site.connect(host.code)
    assert (await host.do("end"))["version"] == spectator.frames[0]["version"] + 1
    assert len(host.frames) == heard + 1

    await spectator.until(lambda state: state["turn"] == 1)
    told = json.dumps(spectator.frames)
    assert (spectator.state["you"], spectator.state["legal"]) == (None, [])
    assert [card for card in host.state["hand"] + friend.state["hand"] if f'"{card}"' in told] == []
    assert "fixed" not in told


@pytest.mark.parametrize("code", ["CCCCCC", "nonsense", "a/b"])
async def test_a_wrong_code_is_told_so(site, code):
    visitor = await site.connect(code)
    await visitor.socket.wait_closed()
    assert (visitor.frames[0]["code"], visitor.socket.close_code) == ("not_found", 4404)


@pytest.mark.parametrize("scoring", list(SYSTEMS))
async def test_a_match_with_every_house_rule_is_played_by_sending_back_legal(site, scoring):
    rules = {name: [*option.choices][-1] for name, option in OPTIONS.items() if option.choices}
    rules |= {"scoring": scoring, "hand_size": 5, "target": 12, "rounds": 2}
    rules["values"] = list(range(1, 14))
    (host,) = await site.game(["human", "smart", "easy"], rules=rules)
    assert host.state["rules"] == rules
    while (await host.play_round())["phase"] == "scored":
        number = host.state["round"]
        await host.ask("next")
        await host.until(lambda state, number=number: state["round"] > number)
    scores = "SELECT score FROM game_seat JOIN game_table t ON t.id = table_id WHERE code = ?"
    assert site.sql(f"{scores} ORDER BY number", host.code) == [
        (seat["score"],) for seat in host.state["seats"]
    ]
    assert host.state["winners"]
