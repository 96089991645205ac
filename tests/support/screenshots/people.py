"""Scenes with friends: chat, absences, slow games, and a player's own pages."""

import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, IPHONE, USUAL_DEAL, Person
from tests.support.player import play_round
from tests.support.push_service import Phone
from tests.support.screenshots.camera import shoot
from tests.support.visitor import Visitor


async def company(site, browser, folder):
    host, friend, late, admin = [await Person.arrive(browser, site, **DESKTOP) for _ in range(4)]
    link = await host.open_a_table("Rosa", "5 min", "The host plays first.")
    await friend.take_a_seat(link, "Grandpa Bartholomew")
    await host.share_the_device("Sam")
    await host.add_a_computer("easy")
    await friend.say("Is everyone here? I have the kettle on.")
    await host.press("Hello!")
    await shoot(host, folder, "company-room")
    television = await Person.arrive(browser, site, **DESKTOP)
    await television.page.goto("/tv")
    await shoot(television, folder, "table-television-code")
    await television.fill(code=link[-6:])
    await television.press("Show the table")
    await expect(television.page.locator(".tv .seats")).to_contain_text("Sam")
    await shoot(television, folder, "table-television-room")
    await host.press("Deal to 4 players")
    await expect(television.page.locator(".tv .card").first).to_be_visible()
    await shoot(television, folder, "table-television")
    await television.page.close()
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
    await shoot(admin, folder, "admin-overview", full_page=False)
    await admin.press(link[-6:])
    await shoot(admin, folder, "admin-moderation")
    await admin.page.get_by_text("Watch with all hands").click()
    await expect(host.page.get_by_text("An admin is watching")).to_be_visible()
    await shoot(admin, folder, "admin-hands")
    await admin.page.goto("/admin/accounts/user/")
    await shoot(admin, folder, "admin-people")
    await admin.page.locator(".person-name").first.click()
    await shoot(admin, folder, "admin-person")
    await admin.press("Lost their phone")
    await shoot(admin, folder, "admin-lost-phone")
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
    made = site.run("demo", "--anyway", "--games", "40").stdout
    username, password = re.search(r"as (\S+) with the password (\S+)", made).groups()
    for name in ("register", "sign-in"):
        await person.page.goto(f"/{name}")
        await shoot(person, folder, name)
    await person.fill(username=username, password=password)
    await person.press("Sign in")
    await person.page.locator(".game-rows summary").first.click()
    await shoot(person, folder, "clearing")
    for name in ("account/delete", "account", "learn", "profile", "history"):
        await person.page.goto(f"/{name}")
        await shoot(person, folder, name.replace("/", "-"))
    await person.page.get_by_role("link", name="Replay").first.click()
    await person.page.get_by_role("slider").fill("9")
    await shoot(person, folder, "replay")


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
    await shoot(host, folder, "home-first-screen", full_page=False)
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
