"""Scenes of clubs, tournaments and the lobby."""

import asyncio

from playwright.async_api import expect

from tests.support.browser import DESKTOP, SCREENS, Person
from tests.support.player import play_round
from tests.support.screenshots.camera import shoot
from tests.support.visitor import Visitor


async def clubs(site, browser, folder):
    rosa, newcomer = [await Person.arrive(browser, site, **DESKTOP) for _ in range(2)]
    await rosa.page.goto("/clubs/new")
    await rosa.fill(club_name="The Sunday table", name="Rosa")
    await shoot(rosa, folder, "new-club")
    await rosa.press("Start the club")
    await shoot(rosa, folder, "empty-club")
    club = rosa.page.url
    names = (
        "Sam",
        "Grandma Josephine",
        "Li",
        "Omar",
        "Ana",
        "Tom",
        "Maya",
        "Ben",
        "Noor",
        "Kai",
        "Eva",
        "Jo",
        "Max",
    )
    people = [await Visitor.guest(site, name) for name in names]
    for person in people[:6]:
        await person.post(club)
    for person, text in zip(people, ("Who is in tonight?", "After dinner!"), strict=False):
        await person.post(f"{club}/chat", data={"text": text})
    for group in (people[:3], people[1:5], people[:1]):
        code = (await group[0].post(f"{club}/games")).headers["location"][3:]
        players = [await person.connect(code) for person in group]
        for player in players:
            await player.do("sit")
        if len(players) > 1:
            await players[0].do("start")
            await asyncio.gather(*(each.until(lambda state: state["round"]) for each in players))
            await play_round(*players)
    await rosa.press("Plan a game night")
    await rosa.choose("Every week")
    await shoot(rosa, folder, "game-night")
    await rosa.press("Save")
    await rosa.press("Add a call link")
    await rosa.fill(call_link="https://meet.example.com/sunday")
    await shoot(rosa, folder, "call-link")
    await rosa.press("Save")
    await rosa.press("New tournament")
    await shoot(rosa, folder, "new-tournament")
    await rosa.press("Open it for joining")
    await rosa.press("Join the tournament")
    event = rosa.page.url
    for person in people:
        await person.post(event)
    for who, name, path in (
        (rosa, "club", club),
        (rosa, "club-standings", f"{club}/standings"),
        (rosa, "manage-club", f"{club}/manage"),
        (rosa, "home-with-club", "/"),
        (newcomer, "join-club", club),
        (newcomer, "join-tournament", event),
        (newcomer, "television-before", f"{event}/tv"),
        (rosa, "tournament", event),
    ):
        await who.page.goto(path)
        await shoot(who, folder, name)
    await rosa.page.locator(".own-part button").click()
    await rosa.sees()
    await shoot(rosa, folder, "tournament-table")
    await rosa.page.goto(event)
    await shoot(rosa, folder, "tournament-round")
    sockets, asking = [], f"/api/tournaments/{event.rpartition('/')[2]}"
    for person in people:
        sockets.append(await person.connect((await person.get(asking)).json()["your_table"]))
    await rosa.press("Go to your table")
    await rosa.sees()
    await play_round(await rosa.socket(rosa.page.url[-6:]), *sockets)
    await expect(rosa.score).to_be_visible()
    await rosa.page.set_viewport_size(SCREENS["phone"])
    await rosa.page.screenshot(path=folder / "tournament-score-phone.png", animations="disabled")
    await rosa.press("Standings")
    for click in (".confirmed:has([action$='/end']) summary", ".confirmed[open] button"):
        await rosa.page.locator(click).click()
    await expect(newcomer.page.locator(".podium")).to_be_visible()
    await shoot(rosa, folder, "podium")
    await shoot(newcomer, folder, "television")


async def strangers(site, browser, folder):
    rosa, sam = await Person.arrive(browser, site, **DESKTOP), await Visitor.guest(site, "Sam")
    await (await sam.connect(await sam.table(["human"] * 3))).do("list")
    for name in ("leaderboard", "lobby"):
        await rosa.page.goto(f"/{name}")
        await shoot(rosa, folder, name)
    await rosa.fill(name="Rosa")
    await rosa.press("Play someone now")
    await expect(rosa.page.get_by_text("Play the computer instead")).to_be_visible()
    await shoot(rosa, folder, "looking")
    other = await sam.connect((await sam.post("/api/lobby/quick", json={})).json()["code"])
    await expect(rosa.hand.first).to_be_visible()
    await rosa.page.set_viewport_size(SCREENS["phone"])
    await rosa.page.locator(".chat-button").click()
    await shoot(rosa, folder, "phrases")
    await rosa.page.keyboard.press("Escape")
    await play_round(other, await rosa.socket(other.code))
    await expect(rosa.score).to_contain_text("Your rating")
    await shoot(rosa, folder, "strangers-score")
    await rosa.press("Players")
    await rosa.page.get_by_text("Block or report", exact=True).click()
    await shoot(rosa, folder, "report")
