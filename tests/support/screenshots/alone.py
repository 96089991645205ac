"""Scenes of someone alone: lessons, the coach, ratings, the daily deal and offline play."""

from datetime import UTC, datetime

import msgspec
from playwright.async_api import expect

from game.computer import levels
from game.engine.actions import Action
from game.engine.rules import Rules
from game.engine.view import View
from game.practice import puzzles
from game.practice.lessons import LESSONS
from tests.support.browser import DESKTOP, USUAL_DEAL, Person
from tests.support.screenshots.camera import shoot
from tests.support.visitor import Visitor


async def lesson(person, folder):
    await person.page.goto("/learn/5")
    await expect(person.hand).to_have_count(3)
    await shoot(person, folder, "lesson")
    await person.follow_lesson(LESSONS[5])
    await shoot(person, folder, "lesson-end")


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
    await person.page.locator(".moments .better").last.click()
    await expect(person.page.get_by_role("button", name="Step forward")).to_be_disabled()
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
        seat = await person.join_fixed_game(
            ["human", "easy"], f"alone {number}", undo="turn", hints=False
        )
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
    await page.goto("/coach")
    await expect(page.locator("#reviewing")).to_have_count(0, timeout=60_000)
    await shoot(person, folder, "coach")

    await page.goto("/offline")
    await person.press("Download")
    await shoot(person, folder, "downloading")
    await expect(page.get_by_role("status")).to_contain_text("ready", timeout=90_000)
    await shoot(person, folder, "downloaded")
    await person.page.get_by_role("main").get_by_text("Play", exact=True).click()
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
