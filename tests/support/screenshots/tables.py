"""Scenes of a first visit: the home page, the waiting room, the table and house rules."""

from playwright.async_api import expect

from tests.support.browser import DESKTOP, JOKERS_DEAL, USUAL_DEAL, Person, make_admin
from tests.support.poses import CROWDED, pose
from tests.support.screenshots.alone import coaching, lesson
from tests.support.screenshots.camera import shoot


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
    await host.add_a_computer("easy")
    await shoot(host, folder, "room")
    await host.press("Help a player")
    await expect(host.page.get_by_text("Help this player")).to_be_visible()
    await shoot(host, folder, "help")
    await host.press("Close")
    for seats in (4, 5, 6):
        await host.add_a_computer("smart")
        await expect(host.page.get_by_text(f"Deal to {seats} players")).to_be_visible()
    await host.press("Deal to 6 players")
    await expect(host.hand).to_have_count(7)
    await shoot(host, folder, "six")

    make_admin(site, "admin")
    await admin.sign_in_as_admin("admin")
    await shoot(admin, folder, "admin-wall")
    pages = {"games": "table/", "game": "table/1/change/", "settings": "sitesettings/"}
    for name, path in pages.items():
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
