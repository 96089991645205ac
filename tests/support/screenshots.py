"""Takes a picture of every page at every size. Run it with scripts/screenshots."""

import asyncio
import re
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from playwright.async_api import async_playwright, expect

from game.computer import levels
from game.engine.actions import Action
from game.engine.rules import Rules
from game.engine.view import View
from game.practice import puzzles
from game.practice.lessons import LESSONS
from tests.support.browser import (
    DESKTOP,
    IPHONE,
    JOKERS_DEAL,
    SCREENS,
    USUAL_DEAL,
    Person,
    launch,
    make_admin,
)
from tests.support.player import play_round
from tests.support.poses import CROWDED, pose
from tests.support.push_service import Phone
from tests.support.site import QUICK_STAND_IN, ROOT, Site
from tests.support.visitor import Visitor

# As if it had been chosen in another tab.
CHOOSE_DECK = """(deck) => {
    const key = "kings-corner-settings";
    localStorage.setItem(key, JSON.stringify({ deck }));
    dispatchEvent(new StorageEvent("storage", { key }));
}"""
PICTURES_LOADED = """Promise.allSettled([...document.querySelectorAll("img, image")].map((each) =>
    Object.assign(new Image(), { src: each.src ?? each.href.baseVal }).decode()
)).then(() => new Promise((resolve) => setTimeout(resolve, 50)))"""


async def shoot(person, folder, name):
    """At every size, and if there are cards on the page, in both decks."""
    has_cards = await person.page.locator(".face").count()
    for deck in ("large", "classic") if has_cards else ("classic",):
        await person.page.evaluate(CHOOSE_DECK, deck)
        for size, viewport in SCREENS.items():
            await person.page.set_viewport_size(viewport)
            await person.page.evaluate(
                "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
            )
            await person.page.evaluate(PICTURES_LOADED)
            path = folder / f"{name}-{size}{'-large-print' * (deck == 'large')}.png"
            await person.page.screenshot(path=path, full_page=True, animations="disabled")


async def the_table(person, folder):
    await person.join_fixed_game(
        ["human", "smart", "easy"], USUAL_DEAL, rules={"scoring": "penalty"}
    )
    await person.wait_for_turn()
    await person.page.locator(".held-card.playable").first.click()
    await shoot(person, folder, "table")
    await person.page.locator(".held-card[aria-pressed=true]").click()
    await person.press("Menu")
    await shoot(person, folder, "menu")
    for item, name in (("This round’s plays", "log"), ("Settings", "settings")):
        await person.press(item)
        await shoot(person, folder, name)
        await person.press("Close")
        await person.press("Menu")
    await person.press("Close")
    await person.play_round()
    await shoot(person, folder, "score")
    await person.press("Next round")
    await person.wait_for_turn()
    await person.page.locator(".bar").get_by_label("Score sheet").click()
    await shoot(person, folder, "score-sheet")


async def house_rules(person, folder):
    page, seats = person.page, ["human", "smart", "easy"]
    await page.goto("/play/computer?rules=jokers:true,draw_count:2,scoring:card_values")
    await shoot(person, folder, "linked-rules")
    await person.open_every_section()
    await shoot(person, folder, "all-rules")

    rules = {"jokers": True, "first": "host", "must_play": "cards", "scoring": "chips"}
    seat = await person.join_fixed_game(seats[:2], JOKERS_DEAL, rules=rules)
    await seat.do("move", to="W", **{"from": "E"})
    await seat.do("play", card="X1", to="N", **{"as": "JH"})
    await expect(person.hand).to_have_count(6)
    await shoot(person, folder, "chips")
    await person.hand.first.click()
    await person.press("East: empty, takes any card")
    await shoot(person, folder, "joker-choice")
    await page.reload()
    await seat.play_round()
    await expect(person.score).to_be_visible()
    await shoot(person, folder, "chips-score")

    await person.join_fixed_game(
        seats[:2], "deal 58", rules={"draw_until_play": True, "first": "host"}
    )
    await shoot(person, folder, "forced")

    seat = await person.join_fixed_game(seats, "corners", rules={"scoring": "corners"})
    await seat.play_round()
    await expect(person.score).to_be_visible()
    await shoot(person, folder, "corners-score")
    await person.press("Close")
    await shoot(person, folder, "corners")

    seat = await person.join_fixed_game(
        [*seats, *seats[1:], "easy"], "out", rules={"scoring": "elimination", "target": 8}
    )
    await seat.play_round()
    await expect(person.score).to_be_visible()
    await shoot(person, folder, "elimination-score")
    await seat.do("next")
    await expect(person.score).to_be_hidden()
    await shoot(person, folder, "elimination")


async def lesson(person, folder):
    await person.page.goto("/learn/5")
    await expect(person.hand).to_have_count(3)
    await shoot(person, folder, "lesson")
    await person.follow_lesson(LESSONS[5])
    await shoot(person, folder, "lesson-end")


async def company(site, browser, folder):
    host, friend, late, admin = [await Person.arrive(browser, site, **DESKTOP) for _ in range(4)]
    link = await host.open_a_table("Rosa", "5 min", "The host plays first.")
    await friend.take_a_seat(link, "Grandpa Bartholomew")
    await host.share_the_device("Sam")
    await host.press("Add easy computer")
    await friend.say("Is everyone here? I have the kettle on.")
    await host.press("Hello!")
    await shoot(host, folder, "company-room")
    await host.press("Deal to 4 players")
    await expect(host.page.locator(".cover")).to_be_visible()
    await shoot(host, folder, "company-cover")
    await friend.page.get_by_role("button", name="Chat").click()
    await shoot(friend, folder, "company-chat")
    await friend.press("Nice one!")
    await host.page.locator(".cover button").click()
    await shoot(host, folder, "company-bubble")

    await late.page.goto(link)
    await late.sees()
    await shoot(late, folder, "company-watching")
    await late.page.get_by_text("Are you one of these players").click()
    await shoot(late, folder, "company-claim")
    await late.page.get_by_text("let me take over").click()
    await late.page.get_by_label("Your name").fill("Cousin Li")
    await late.press("Ask the host")
    await admin.sign_in_as_admin("admin")
    await shoot(admin, folder, "admin-overview")
    await admin.press(link[-6:])
    await shoot(admin, folder, "admin-moderation")
    await admin.page.get_by_text("Watch with all hands").click()
    await expect(host.page.get_by_text("An admin is watching")).to_be_visible()
    await shoot(admin, folder, "admin-hands")
    await shoot(host, folder, "company-alerts")
    await admin.page.goto("/")
    await host.press("Let them in")

    await friend.page.goto("/")
    await host.end_turn.click()
    await expect(late.page.get_by_text("is away")).to_be_visible()
    await shoot(late, folder, "company-away")
    for item in ("Menu", "Players"):
        await late.press(item)
    await shoot(late, folder, "company-players")
    await host.press("Let Smart play")
    await shoot(host, folder, "company-let-smart-play")
    await host.page.get_by_role("dialog").get_by_role("button", name="Let Smart play").click()
    await friend.page.goto(link)
    await friend.sees()
    await shoot(friend, folder, "company-stand-in")
    await late.page.context.clear_cookies()
    await late.page.goto(link)
    await late.page.get_by_text("Are you one of these players").click()
    await late.page.get_by_text("I’m").last.click()
    await expect(host.page.get_by_text("Someone says they are")).to_be_visible()
    await shoot(host, folder, "company-vouching")
    await host.press("Let them in")
    await expect(late.page.get_by_text("You’re in")).to_be_visible()
    await shoot(late, folder, "company-promised")
    for item in ("Menu", "Stop the match"):
        await host.press(item)
    await shoot(host, folder, "company-stop")
    await host.press("Stop the match")
    await expect(host.score).to_be_visible()
    await shoot(host, folder, "company-stopped")
    await host.press("Check the deal")
    await shoot(host, folder, "deals")
    await host.page.goto("/account/device")
    await host.press("Show the code")
    await shoot(host, folder, "handover")
    await host.page.goto("/account")
    await shoot(host, folder, "guest-account")
    for name in ("sign-in", "history"):
        await host.page.goto(f"/{name}")
        await shoot(host, folder, f"guest-{name}")


async def own_pages(site, browser, folder):
    person = await Person.arrive(browser, site, **DESKTOP)
    made = site.run("demo", "--games", "40").stdout
    username, password = re.search(r"as (\S+) with the password (\S+)", made).groups()
    for name in ("register", "sign-in"):
        await person.page.goto(f"/{name}")
        await shoot(person, folder, name)
    await person.fill(username=username, password=password)
    await person.press("Sign in")
    await person.page.locator(".games summary").first.click()
    await shoot(person, folder, "clearing")
    for name in ("account/delete", "account", "profile", "history"):
        await person.page.goto(f"/{name}")
        await shoot(person, folder, name.replace("/", "-"))
    await person.page.get_by_role("link", name="Replay").first.click()
    await person.page.get_by_role("slider").fill("9")
    await shoot(person, folder, "replay")


async def coaching(person, folder):
    await person.page.goto("/play/computer")
    await person.choose("Expert", "2")
    await shoot(person, folder, "expert")
    seat = await person.join_fixed_game(["human", "expert", "easy"], USUAL_DEAL)
    await person.wait_for_turn()
    await person.press("Hint")
    await expect(person.notice).to_be_visible()
    await shoot(person, folder, "hint")
    await seat.play_round()
    for button in ("Replay and review", "Review"):
        await person.press(button)
    await expect(person.page.locator(".chart")).to_be_visible()
    await shoot(person, folder, "review")
    await person.page.locator(".moments button").last.click()
    await shoot(person, folder, "note")
    await person.press("Try this turn")
    await expect(person.hand.first).to_be_visible()
    await shoot(person, folder, "turn")
    await person.end_turn.click()
    await expect(person.page.locator(".verdict")).to_be_visible()
    await shoot(person, folder, "verdict")
    await person.page.goto("/learn/8")
    await expect(person.hand.first).to_be_visible()
    await shoot(person, folder, "strategy")
    await person.page.goto("/puzzles")
    await expect(person.hand.first).to_be_visible()
    await shoot(person, folder, "puzzle")
    await person.solve(puzzles.PUZZLES[puzzles.number_for(datetime.now(UTC).date())])
    await expect(person.page.get_by_text("Solved!")).to_be_visible()
    await shoot(person, folder, "solved")


async def playing_alone(site, browser, folder):
    person = await Person.arrive(browser, site, **DESKTOP)
    page = person.page
    for number in range(7):
        seat = await person.join_fixed_game(["human", "easy"], f"alone {number}")
        await play_as("wily", seat)
    await expect(person.score).to_contain_text("Your rating")
    await shoot(person, folder, "rated")

    for name in ("Sam", "Grandpa Bartholomew"):
        other = await Visitor.guest(site, name)
        await play_as(
            "easy" if name == "Sam" else "sharp",
            await other.connect((await other.post("/daily/play")).headers["location"][3:]),
        )
    await page.goto("/daily")
    await shoot(person, folder, "daily-before")
    await person.press("Deal")
    await expect(person.hand.first).to_be_visible()
    await play_as("smart", await person.socket(page.url[-6:]))
    for name, path in {"daily": "/daily", "standing": "/", "progress": "/profile"}.items():
        await page.goto(path)
        await shoot(person, folder, name)

    await page.goto("/offline")
    await person.press("Download")
    await shoot(person, folder, "downloading")
    await expect(page.get_by_role("status")).to_contain_text("ready", timeout=90_000)
    await shoot(person, folder, "downloaded")
    await person.press("Play")
    await shoot(person, folder, "offline-home")
    await person.press("Deal")
    await expect(person.hand.first).to_be_visible(timeout=60_000)
    await shoot(person, folder, "offline-table")
    await page.goto("/offline/unavailable")
    await shoot(person, folder, "offline-without-download")


async def play_as(level, seat):
    """Plays a one-round game of standard rules as that computer would."""
    await seat.do("pace", pace="instant")
    while (state := await seat.until(lambda s: s["legal"] or s["phase"] != "playing"))["legal"]:
        seen = View(
            Rules(),
            state["you"],
            tuple(each["cards"] for each in state["seats"]),
            {name: tuple(pile) for name, pile in state["piles"].items()},
            totals=(0, 0),
            standings=(0, 0),
            hand=tuple(state["hand"]),
            stock=state["stock"],
            last_card_wins=True,
            legal=msgspec.convert(state["legal"], tuple[Action, ...]),
        )
        await seat.do(msgspec.to_builtins(levels.choose(level, seen)))


async def slow_games(site, browser, folder):
    host, iphone = [await Person.arrive(browser, site, **each) for each in (DESKTOP, IPHONE)]
    await host.will_subscribe_as(Phone("https://push.example.org", ""))
    friends = [await Visitor.guest(site, name) for name in ("Grandpa Bartholomew", "Li")]
    await host.page.goto("/play/friends")
    await host.choose("Take turns over days")
    await shoot(host, folder, "slow-form")

    async def open_a_table(**settings):
        code = (await host.open_a_table("Rosa", "Take turns over days"))[-6:]
        site.fix_secret(code, USUAL_DEAL)
        players = [await host.socket(code), *[await each.connect(code) for each in friends]]
        for player in players:
            await player.do("sit")
        await players[0].do("configure", **settings)
        return players

    async def deal(players):
        number = (await players[0].do("start"))["round"]
        for player in players:
            await player.until(lambda state: state["round"] == number)

    finished = await open_a_table(days=3)
    await shoot(host, folder, "slow-room")
    await host.page.goto("/rules")
    await deal(finished)
    await play_round(*finished)
    await deal(await open_a_table(days=7, rules={"first": "host"}))
    players = await open_a_table(days=1, rules={"first": "host", "scoring": "penalty"})
    await deal(players)
    await host.end_turn.click()
    await expect(host.page.get_by_text("Next game")).to_be_visible()
    await shoot(host, folder, "slow-waiting")
    await host.page.goto("/notifications")
    await expect(host.page.get_by_text("Turn on notifications")).to_be_visible()
    await shoot(host, folder, "slow-notifications")

    await play_round(*players)
    await deal(players)
    while (turn := players[0].state["turn"]) != 0:
        state = await players[turn].do(players[turn].state["legal"][0])
        for player in players:
            await player.until(lambda seen, state=state: seen["version"] >= state["version"])
    await players[1].do("chat", text="Your go, dear.")
    await host.page.goto("/")
    await shoot(host, folder, "slow-home")
    await host.page.goto(f"/t/{players[0].code}")
    await expect(host.page.get_by_text("Since your last turn")).to_be_visible()
    await shoot(host, folder, "slow-recap")
    await host.press("Play my turn")
    await host.press("Chat, 1 unread")
    await shoot(host, folder, "slow-chat")

    await iphone.page.add_init_script("delete window.PushManager")
    await iphone.open_a_table("Sam", "Take turns over days")
    await iphone.press("Notify me")
    await expect(iphone.page.get_by_text("Choose Add to Home Screen")).to_be_visible()
    await shoot(iphone, folder, "slow-iphone")


async def home_screen_icons(browser):
    """With a margin, since a phone may cut the icon to a circle."""
    page = await browser.new_page()
    icon = (ROOT / "frontend/public/icon.svg").read_text()
    await page.set_content(f'<body style="margin: 14vw; background: #14573f">{icon}')
    for size in (180, 192, 512):
        await page.set_viewport_size({"width": size, "height": size})
        await page.screenshot(path=ROOT / f"frontend/public/icon-{size}.png")


async def tour(site, browser, folder):
    host, friend, admin = [await Person.arrive(browser, site, **DESKTOP) for _ in range(3)]
    pages = {"home": "/", "rules": "/rules", "computer": "/play/computer"}
    pages |= {"friends": "/play/friends", "wrong-code": "/join?code=hello", "404": "/nowhere"}
    pages["far-away"] = "/far-away"
    for name, path in pages.items():
        await host.page.goto(path)
        await shoot(host, folder, name)

    link = await host.open_a_table("Rosa")
    await friend.page.goto(link)
    await expect(friend.page.get_by_label("Your name")).to_be_visible()
    await shoot(friend, folder, "invited")
    await friend.take_a_seat(link, "Grandpa Bartholomew")
    await host.press("Add easy computer")
    await shoot(host, folder, "room")
    for seats in (4, 5, 6):
        await host.press("Add smart computer")
        await expect(host.page.get_by_text(f"Deal to {seats} players")).to_be_visible()
    await host.press("Deal to 6 players")
    await expect(host.hand).to_have_count(7)
    await shoot(host, folder, "six")

    make_admin(site, "admin")
    await admin.sign_in_as_admin("admin")
    for name, path in {"tables": "table/", "table": "table/1/change/", "rounds": "round/"}.items():
        await admin.page.goto(f"/admin/game/{path}")
        await shoot(admin, folder, f"admin-{name}")
    await admin.page.goto(link)
    await admin.sees()
    await shoot(admin, folder, "watching")

    await host.page.goto("/")
    await shoot(host, folder, "games")
    await the_table(host, folder)
    await house_rules(host, folder)
    await lesson(friend, folder)
    await coaching(friend, folder)
    await pose(admin, CROWDED, scoring="penalty")
    await admin.press("6 of spades")
    await shoot(admin, folder, "crowded")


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


async def link_preview(site, browser):
    person = await Person.arrive(
        browser, site, viewport={"width": 720, "height": 900}, device_scale_factor=5 / 3
    )
    await person.page.goto("/")
    await person.page.evaluate("document.fonts.ready.then(() => true)")
    await person.page.locator(".corner a").evaluate("link => link.style.visibility = 'hidden'")
    await person.page.locator(".start, .more-ways").evaluate_all("all => all.map(e => e.remove())")
    await person.page.evaluate(PICTURES_LOADED)
    hero = await person.page.locator(".hero").bounding_box()
    clip = {"x": 0, "y": hero["y"] + (hero["height"] - 378) / 2, "width": 720, "height": 378}
    await person.page.screenshot(path=ROOT / "frontend/public/preview.png", clip=clip)


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        async with (
            Site(Path(data), command=QUICK_STAND_IN) as site,
            async_playwright() as playwright,
        ):
            browser = await launch(playwright)
            await home_screen_icons(browser)
            await tour(site, browser, folder)
            await own_pages(site, browser, folder)
            await company(site, browser, folder)
            await playing_alone(site, browser, folder)
            await slow_games(site, browser, folder)
            await clubs(site, browser, folder)
            await strangers(site, browser, folder)
            await link_preview(site, browser)
    for size in ("desktop", "phone"):
        shutil.copy(folder / f"table-{size}.png", ROOT / "docs/pictures")
    shutil.copy(folder / "club-desktop.png", ROOT / "docs/pictures/club.png")
    shutil.copy(folder / "club-desktop.png", ROOT / "docs/pictures/club.png")
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
