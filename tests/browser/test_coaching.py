from datetime import UTC, datetime

from playwright.async_api import expect

from game.practice import puzzles
from tests.support.axe import check
from tests.support.browser import PHONE, USUAL_DEAL

STILL = {"reduced_motion": "reduce"}


async def test_a_lost_round_is_reviewed_and_its_deal_tried_again(site, arrive):
    person = await arrive(site, PHONE, **STILL)
    page = person.page
    await page.goto("/play/computer")
    await expect(page.get_by_text("Expert holds cards back")).to_be_hidden()
    await person.choose("Expert")
    await expect(page.get_by_text("Expert holds cards back")).to_be_visible()

    seat = await person.join_fixed_game(["human", "expert"], USUAL_DEAL, rules={"first": "host"})
    hand = await person.cards()
    await seat.play_round()
    for button in ("Replay and review", "Review"):
        await person.press(button)
    await expect(page.locator(".chart > svg polyline")).to_have_count(2)
    await expect(page.locator(".moments li").first).to_contain_text("You ")
    await check(person)
    await page.get_by_role("button", name="Show the better play").first.click()
    await expect(page.get_by_role("status")).to_contain_text("could have left the table")
    for button in ("Review", "Try this deal again"):
        await person.press(button)
    await expect(person.hand).to_have_count(7)
    assert await person.cards() == hand


async def test_the_daily_puzzle_adds_to_a_streak_once_and_not_with_a_hint(site, arrive):
    person = await arrive(site, PHONE, **STILL)
    page, now = person.page, datetime.now(UTC)
    yesterday = int(now.timestamp()) // 86400 - 1
    await page.goto("/")
    await page.evaluate(
        f"localStorage['kings-corner-streak'] = '{{\"day\": {yesterday}, \"days\": 2}}'"
    )

    for hinted, said in ((True, "without a hint"), (False, "3 days"), (False, "3 days")):
        await page.goto("/puzzles")
        await expect(person.hand.first).to_be_visible()
        if hinted:
            await check(person)
            hand = await person.cards()
            await person.make_a_play(person.by_mouse)
            await person.press("Start again")
            await expect(page.locator(".table")).to_have_attribute("data-version", "0")
            assert await person.cards() == hand
            await person.press("Hint")
            await expect(person.targets).to_have_count(1)
            await page.keyboard.press("Escape")
        await person.solve(puzzles.PUZZLES[puzzles.number_for(now.date())])
        await expect(page.get_by_role("dialog", name="Solved!")).to_contain_text(said)
    await person.press("Home")
    await expect(page.get_by_text("Your streak: 3 days.")).to_be_visible()
