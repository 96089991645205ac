"""What someone who returns sees on a small phone."""

import re
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.support import axe

SMALL = {"viewport": {"width": 320, "height": 568}}
BAR_FITS = """(bar) => [...bar.querySelectorAll("a, button, select")].every((each) =>
    each.getBoundingClientRect().right <= innerWidth && each.scrollWidth <= each.clientWidth + 1)"""


async def test_the_first_screen_the_offers_and_an_own_replay(site, arrive):
    person = await arrive(site, SMALL)
    page, rules = person.page, {"scoring": "penalty", "target": 500, "first": "host"}
    match = await person.deal_fixed_game(["human", "easy"], "fixed", rules=rules)
    await match.play_round()
    await match.do("start")
    await match.play_round()
    for _ in range(3):
        await (await person.deal_fixed_game(["human", "easy"], "fixed")).play_round()

    await page.goto("/")
    offer = page.locator("#offline-offer")
    await expect(offer).to_be_visible()
    await axe.check(person)
    await offer.get_by_role("button", name="No, thanks").click()
    await page.goto("/learn")
    await axe.check(person)
    await person.press("Play")
    await expect(page.locator("#urgent-game")).to_contain_text("Waiting for your Next round")
    await page.wait_for_load_state("networkidle")
    await expect(offer).to_be_hidden()

    await page.goto(f"/t/{match.code}/rounds/1")
    await expect(page.locator(".open-hands .who").first).to_have_text("You")
    await expect(page.locator(".caption")).to_contain_text("You start.")

    for language in "en", "es", "fr", "de":
        cookie = {"name": "kings_corner_language", "value": language, "url": site.url}
        await page.context.add_cookies([cookie])
        await page.goto("/")
        await expect(page.locator("html")).to_have_attribute("lang", language)
        for part in [*await page.locator(".start .button").all(), page.locator("#urgent-game")]:
            await expect(part).to_be_in_viewport(ratio=1)
        await page.goto(f"/t/{match.code}/rounds/2")
        assert await page.locator(".bar").evaluate(BAR_FITS), language


async def test_news_that_comes_during_a_click_does_not_swallow_it(site, arrive):
    person = await arrive(site, SMALL)
    page = person.page
    seat = await person.join_fixed_game(["human", "easy"], "fixed", rules={"first": "host"})
    async with page.expect_websocket() as opened:
        await page.goto("/")
    socket = await opened.value
    await page.locator("#urgent-game a").hover()
    # With the page's clock stopped, the click is a quick one however slow the test is.
    await page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    await page.mouse.down()
    stock = f"<strong>{seat.state['stock']}<"
    async with socket.expect_event(
        "framereceived", lambda frame: stock not in frame and "urgent-game" in frame
    ):
        await seat.do("end")
    await page.mouse.up()
    await expect(page).to_have_url(re.compile(seat.code))


async def test_a_question_stays_open_when_its_game_moves_down_the_page(site, arrive):
    async def a_friend_sits(code):
        await (await site.connect(code, await site.guest("Sam"))).do("sit")

    person = await arrive(site, SMALL)
    page, rules = person.page, {"first": "host"}
    seat = await person.join_fixed_game(["human", "human"], "fixed", a_friend_sits, rules=rules)
    await page.goto("/")
    await page.locator("#urgent-game summary").click()
    await seat.do("end")
    await expect(
        page.locator("#other-games").get_by_role("button", name="Clear it")
    ).to_be_visible()
