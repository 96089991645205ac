"""A television in a player's own browser, and the large hand on their phone."""

import pytest
from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import PHONE, Person
from tests.support.player import play_round
from tests.support.short_rounds import FOR_TWO
from tests.support.visitor import Visitor

TELEVISION = {"width": 960, "height": 540}
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
}).length"""


@pytest.mark.deal(FOR_TWO)
async def test_it_shows_no_hand_and_follows_a_rematch_and_a_restart(short_site, arrive):
    rosa = await arrive(short_site, PHONE)
    code = (await rosa.open_a_table("Rosa", "The host plays first."))[-6:]
    await rosa.press("Show on a television")
    await rosa.choose("Show my hand large on this phone")
    async with rosa.page.context.expect_page() as opened:
        await rosa.press("Show it from this device")
    await rosa.press("Close")
    television = Person(await opened.value, short_site)
    screen = television.page
    await screen.set_viewport_size(TELEVISION)
    sam = await (await Visitor.guest(short_site, "Sam")).connect(code)
    await sam.do("sit")
    await expect(screen.locator(".seats bdi")).to_have_text(["Rosa", "Sam"])
    await check(television)

    await rosa.press("Deal to 2 players")
    await expect(screen.locator(".scoreboard [aria-current=true]")).to_contain_text("Rosa")
    await expect(screen.locator(".card-layer > .card")).to_have_count(4)
    await check(television)
    await expect(rosa.hand).to_have_count(7)
    assert (await rosa.page.locator(".card.in-hand").first.bounding_box())["width"] > 100
    await rosa.by_touch(rosa.playable.first)

    await sam.until(lambda state: state["round"])
    await play_round(await rosa.socket(code), sam)
    await expect(screen.locator(".result h2")).to_contain_text("wins")
    await sam.do("rematch")
    await expect(screen.locator(".arrivals h1")).to_contain_text("Sam")
    await expect(screen.locator(".code")).to_have_text(code)

    await short_site.restart()
    await (await (await Visitor.guest(short_site, "Li")).connect(sam.state["next_table"])).do("sit")
    await expect(screen.locator(".seats")).to_contain_text("Li")


async def test_a_tournaments_45_players_fill_one_screen(site, arrive):
    rosa = await Visitor.guest(site)
    club = (await rosa.post("/api/clubs", json={"name": "Ours"})).json()["code"]
    event = (await rosa.post(f"/api/clubs/{club}/tournaments", json={})).json()["code"]
    screen = (await arrive(site, {"viewport": TELEVISION})).page
    await screen.goto(f"/tv?code={event}")
    lines = screen.locator(".places li")
    for joined, count in ((0, 20), (20, 45)):
        for number in range(joined, count):
            player = await Visitor.guest(site, f"Player {number}")
            await player.post(f"/api/tournaments/{event}/join")
        await expect(lines).to_have_count(count)
        assert await screen.evaluate(CUT_OFF, ".places li, .qr-code, h1") == 0
        last = await lines.last.bounding_box()
        assert last["x"] + last["width"] > 0.95 * TELEVISION["width"]
        assert last["y"] + last["height"] > 0.95 * TELEVISION["height"]
