"""The daily deal and ratings, through real sockets and with the real jobs."""

import asyncio

from tests.support.site import Site
from tests.support.visitor import Visitor


async def begin(visitor):
    return (await visitor.post("/daily/play")).headers["location"][3:]


async def rated(visitor, code):
    async with asyncio.timeout(20):
        while (found := (await visitor.get(f"/api/progress?table={code}")).json())["pending"]:
            await asyncio.sleep(0.1)
    return found


async def test_only_those_who_have_finished_can_watch_and_nobody_can_change_the_deal(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    player = await rosa.connect(await begin(rosa))
    refusals = [await player.refusal(each) for each in ("hint", "start", "configure")]
    assert refusals == ["forbidden", "illegal", "illegal"]
    own = await sam.connect(await begin(sam))
    assert (own.state["hand"], own.state["turn"]) == (player.state["hand"], 0)
    for outsider in (await sam.connect(player.code), await site.connect(player.code)):
        assert (outsider.frames[0]["code"], outsider.states) == ("forbidden", [])

    await own.do("pace", pace="instant")
    await own.play_round()
    assert (await sam.connect(player.code)).state["piles"] == player.state["piles"]
    admin = await Visitor.staff(site)
    for path in (player.code, f"{player.code}/hands"):
        assert (await admin.connect(path)).frames[0]["code"] == "forbidden"


async def test_on_postgresql_taps_at_once_make_one_try_and_games_are_rated(tmp_path, postgres):
    async with Site(tmp_path, DATABASE_URL=postgres.url) as site:
        rosa = await Visitor.guest(site)
        (code,) = set(await asyncio.gather(*(begin(rosa) for _ in range(6))))
        player = await rosa.connect(code)
        await player.do("pace", pace="instant")
        await player.play_round()
        had_a_turn = False
        while not had_a_turn:  # The computer may play first, and go out at once.
            code = await rosa.table(["human", "easy"], rules={}, undo="turn", hints=False)
            player = await rosa.connect(code)
            await player.do("start")
            winners = (await player.play_round())["winners"]
            had_a_turn = player.state["seats"][0]["had_turn"]
        found = await rated(rosa, code)
        assert (found["change"] > 0, found["rating"] - found["change"]) == (winners == [0], 1000)

        quitter = await rosa.connect(await rosa.table(["human", "human"]))
        await (await site.connect(quitter.code, await site.guest())).do("sit")
        for command in ("start", "end", "leave"):
            await quitter.do(command)
        assert site.run("rebuildratings").stdout == "Games rated: 2.\n"
        assert (await rated(rosa, code))["rating"] < found["rating"]
        for path in ("/", "/daily", "/history", "/profile", "/account/download"):
            assert (await rosa.get(path)).status_code == 200
        assert site.take_log() == ""
