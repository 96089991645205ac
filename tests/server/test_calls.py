"""A call's link, as the open sockets at a table get it and lose it."""

from tests.support.visitor import Visitor

CALL = {"url": "https://meet.example.com/family", "host": "meet.example.com"}


async def test_a_clubs_call_reaches_a_watching_member_from_joining_until_they_are_removed(site):
    rosa, sam, outsider = [await Visitor.guest(site, name) for name in ("Rosa", "Sam", "Eve")]
    club = "/c/" + (await rosa.post("/api/clubs", json={"name": "Ours"})).json()["code"]
    code = (await rosa.post(f"{club}/games")).headers["location"][3:]
    player, member, watcher = [await each.connect(code) for each in (rosa, sam, outsider)]
    television = await rosa.connect(f"{code}/tv")

    await rosa.post(f"{club}/call", data={"call_link": CALL["url"]})
    await player.until_told("company", lambda frame: frame["call"] == CALL)
    await sam.post(club)
    await member.until_told("company", lambda frame: frame["call"] == CALL)
    await member.until(lambda state: "chat" in state["may"])
    ((number,),) = site.sql("SELECT MAX(id) FROM game_membership")
    await rosa.post(f"{club}/remove", data={"number": number})
    await member.until_told("company", lambda frame: frame["call"] is None)
    for socket in watcher, television:
        await socket.ask("ping")
        assert socket.states
        assert CALL["host"] not in str(socket.frames)
