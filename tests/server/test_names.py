"""Only a deliberate rename, or moderation, changes the name on a seat."""

from tests.support.player import play_round
from tests.support.visitor import Visitor, seated


async def names_at(site, code):
    return [seat["name"] for seat in (await site.connect(code)).state["seats"] if seat["name"]]


async def test_a_name_typed_at_one_table_stays_at_that_table(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    finished = await seated([rosa, sam])
    await play_round(*finished)
    running = await seated([rosa, sam])

    await rosa.post("/api/session", json={"name": "Grandma"})
    opened = (await rosa.post("/play/friends", data={"name": "Nana"})).headers["location"][3:]
    joined = await rosa.connect(await sam.table(["human", "human"]))
    assert "Type a name" in (await joined.ask("sit", name=" "))["message"]
    await joined.do("sit", name=" Abuela ")
    codes = (finished[0].code, running[0].code, opened, joined.code)
    assert [await names_at(site, code) for code in codes] == [
        *[["Rosa", "Sam"]] * 2,
        ["Nana"],
        ["Sam", "Abuela"],
    ]
    assert (await sam.record())[2][0].startswith("Rosa ")


async def test_a_deliberate_rename_reaches_every_table_and_takes_nobody_elses_name(site):
    rosa, sam = await Visitor.guest(site, "Rosa"), await Visitor.guest(site, "Sam")
    (alone,), (host, friend) = await seated([rosa], "easy"), await seated([rosa, sam])
    await rosa.post("/account", data={"name": "Sam"})
    await friend.until(lambda state: state["seats"][0]["name"] != "Rosa")
    assert await names_at(site, host.code) == ["Sam 2", "Sam"]
    assert await names_at(site, alone.code) == ["Sam", "Pip"]


async def test_a_newcomer_or_a_computer_never_takes_an_earlier_players_name(site):
    people = [await Visitor.guest(site, name) for name in ("Rusty", "Li", "Sam")]
    host, li, _ = await seated(people, "human", "human", deal=False)
    await li.do("leave")
    await (await site.connect(host.code, await site.guest("sam"))).do("sit")
    for seat in (3, 4):
        await host.do("assign", seat=seat, kind="smart")
    assert await names_at(site, host.code) == ["Rusty", "sam 2", "Sam", "Bandit", "Ollie"]
    await host.do("swap", seat=0, other=4)
    await host.do("assign", seat=3, kind="human")
    assert await names_at(site, host.code) == ["Ollie", "sam 2", "Sam", "Rusty"]


async def test_a_latecomer_keeps_the_name_they_asked_with(site):
    (host,) = await site.game(["human", "smart", "smart"])
    cousin = await site.connect(host.code, await site.guest("Elsewhere"))
    await cousin.do("ask", seat=1, name="Cousin")
    (request,) = (await host.until_told("company", lambda frame: frame["requests"]))["requests"]
    await host.do("admit", request=request["id"])
    assert (request["name"], await names_at(site, host.code)) == (
        "Cousin",
        ["Player 1", "Cousin", "Bandit"],
    )
