"""A television's socket, in the browser of someone who is playing."""

from tests.support.player import play_round
from tests.support.visitor import Visitor, owner_id, seated


async def test_a_players_browser_gets_exactly_what_a_stranger_gets(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    players = await seated([rosa, sam], deal=False, hints=True)
    code = players[0].code
    television, stranger = await rosa.connect(f"{code}/tv"), await site.connect(code)
    await players[0].do("start")
    for each in (*players, television, stranger):
        await each.until(lambda state: state["round"])
    for command in (players[0].state["legal"][0], "hint", "sit", "leave", "stop"):
        assert await television.refusal(command) == "forbidden"
    await play_round(*players)
    await players[0].do("rematch")
    for each in (television, stranger):
        await each.until(lambda state: state["next_table"])

    assert television.states == stranger.states
    in_play = [state for state in television.states if state["phase"] == "playing"]
    assert len(in_play) > 5
    for state in in_play:
        assert not any(state[key] for key in ("hand", "open_hands", "shown_hands", "yours"))
        assert not any(event["cards"] for event in state["events"] if event["type"] == "draw")


async def test_it_does_not_make_its_player_present_or_mark_anything_as_seen(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    own, other = await seated([rosa, sam], days=1)
    await other.do("chat", text="Your turn")
    seen = "SELECT seen_version, read_line FROM game_seat WHERE user_id = ?"
    before = site.sql(seen, owner_id(site, own.code, 0))

    assert (await rosa.get(f"/t/{own.code}/tv")).status_code == 200
    television = await rosa.connect(f"{own.code}/tv")
    await own.close()
    for each in (other, television):
        await each.until_told("company", lambda company: company["present"] == [1])
    assert site.sql(seen, owner_id(site, own.code, 0)) == before


async def test_the_daily_deal_is_shown_only_in_a_browser_that_may_see_its_cards(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    path = (await rosa.post("/daily/play")).headers["location"][3:] + "/tv"
    state = (await rosa.connect(path)).state
    assert (state["phase"], state["you"], state["hand"]) == ("playing", None, [])
    for outsider in (await sam.connect(path), await site.connect(path)):
        assert (outsider.frames[0]["code"], outsider.states) == ("forbidden", [])
