"""axe-core on every page and dialog that a player can meet."""

import pytest
from playwright.async_api import expect

from game.practice.lessons import LESSONS
from tests.support.axe import check
from tests.support.browser import DESKTOP, JOKERS_DEAL, PHONE


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
async def person(request, site, arrive):
    return await arrive(site, request.param, reduced_motion="reduce")


async def test_the_pages(person):
    for path in (
        "/",
        "/rules",
        "/register",
        "/sign-in",
        "/account/forgot",
        "/nowhere",
        "/join?code=x",
        "/play/computer?rules=wild:1",
        "/play/friends",
    ):
        await person.page.goto(path)
        await person.open_every_section()
        await check(person)
    await person.press("Open a table")
    await expect(person.page.get_by_text("Type a name")).to_be_visible()
    await check(person)


async def test_a_game_with_friends(site, person):
    token = await site.guest("Sam")
    code = await site.table(token, ["human", "human", "human"], rules={"first": "host"})
    await person.page.goto(f"/t/{code}")
    await expect(person.page.get_by_label("Your name")).to_be_visible()
    await check(person)
    await person.take_a_seat(f"/t/{code}", "Rosa")
    await check(person)
    await (await site.connect(code, token)).do("start")
    await expect(person.hand).to_have_count(7)
    await check(person)
    await person.press("Menu")
    await person.press("Leave the game")
    await check(person)

    await person.open_a_table("Rosa")
    await person.page.goto("/")
    await check(person)


async def test_the_table_and_its_dialogs(person):
    rules = {"jokers": True, "scoring": "chips", "first": "host"}
    seat = await person.join_fixed_game(["human", "smart"], JOKERS_DEAL, rules=rules)
    await person.hand.first.click()
    await check(person)
    await person.press("Northwest corner: empty, takes a king")
    await check(person)
    for item in ("New deal", "This round’s plays", "Settings"):
        await person.press("Close")
        await person.press("Menu")
        await check(person)
        await person.press(item)
        await check(person)
    await person.choose("Ask before I end my turn, if I can still play")
    await person.press("Close")
    await person.end_turn.click()
    await check(person)
    await seat.play_round()
    await expect(person.score).to_be_visible()
    await check(person)


async def test_a_lesson(person):
    await person.page.goto("/learn/3")
    await expect(person.hand).to_have_count(3)
    await check(person)
    await person.follow_lesson(LESSONS[3])
    await check(person)
