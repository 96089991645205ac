"""Slow, dead and meddling networks, and plain http on a home network."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, LAN_NAME, PHONE, SCREENS, USUAL_DEAL
from tests.support.line import Line

pytestmark = pytest.mark.animated

SEATS = ["human", "smart", "easy"]
# Deals the host five plays in a row, most of them onto the card before.
RUN_DEAL = "deal 91"
RUN = [("7H", "S"), ("KS", "NE"), ("6C", "S"), ("5D", "S"), ("4S", "S")]
UNDER_THE_BANNER = """() => {
    const banner = document.querySelector(".connection").getBoundingClientRect();
    return [...document.querySelectorAll(".cell, .held-card")].filter((element) => {
        const { top, right, bottom, left } = element.getBoundingClientRect();
        return top < banner.bottom && bottom > banner.top
            && left < banner.right && right > banner.left;
    }).map((element) => element.ariaLabel);
}"""
COUNT_NEW_SOCKETS = """() => {
    window.newSockets = 0;
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); newSockets++; }
    };
}"""


async def on_a_line(arrive, site, line, secret, seats=SEATS, **settings):
    person = await arrive(site, PHONE, base_url=line.url)
    person.seat = await person.join_fixed_game(seats, secret, **settings)
    await person.wait_for_turn()
    return person


async def test_five_quick_plays_on_a_slow_line_all_show_at_once_and_all_land(site, arrive):
    async with Line(site, delay=0.3) as line:
        person = await on_a_line(arrive, site, line, RUN_DEAL, SEATS[:2], rules={"first": "host"})
        version = person.seat.state["version"]
        # Held as well as delayed, so that what shows cannot have come from the server.
        line.flowing.clear()
        for card, pile in RUN:
            await person.page.locator(f'.held-card[data-card="{card}"]').tap()
            await person.page.locator(f'.target[data-box="{pile}"]').tap()
            await expect(person.page.locator(f'.held-card[data-card="{card}"]')).to_have_count(0)
        assert person.seat.state["version"] == version
        foreseen = await person.sees()

        line.flowing.set()
        await expect(person.page.locator(".table")).to_have_attribute(
            "data-version", str(version + 5)
        )
        landed = [frame["events"][0] for frame in person.seat.states if frame["version"] > version]
        assert [(event["card"], event["to"]) for event in landed] == RUN
        assert await person.sees() == foreseen


async def test_a_refused_play_slides_back_with_the_reason(site, arrive):
    async with Line(site) as line:
        person = await on_a_line(arrive, site, line, USUAL_DEAL)
        line.flowing.clear()
        await person.by_touch(person.page.get_by_label("7 of diamonds"))
        await expect(person.hand).to_have_count(6)
        await person.seat.do("play", card="KS", to="SW")
        line.flowing.set()
        await expect(person.notice).to_have_text("The table has changed. Look again.")
        assert await person.cards() == ["JS", "JH", "7D", "6D", "5S", "2C"]


async def test_a_line_that_dies_without_closing_is_noticed_and_no_play_is_lost(site, arrive):
    async with Line(site) as line:
        person = await on_a_line(arrive, site, line, USUAL_DEAL)
        line.go_dead()
        await person.by_touch(person.page.get_by_label("7 of diamonds"))
        state = await person.seat.until(lambda state: "7D" not in state["hand"])
        await expect(person.page.locator(".table")).to_have_attribute(
            "data-version", str(state["version"])
        )
        assert sorted(await person.cards()) == sorted(state["hand"])


async def test_a_site_that_is_slow_to_let_people_back_in_is_waited_for(site, arrive):
    async with Line(site) as line:
        person = await arrive(site, PHONE, base_url=line.url)
        await person.page.clock.install()
        await person.join_fixed_game(SEATS, USUAL_DEAL)
        await person.wait_for_turn()
        await person.page.evaluate(COUNT_NEW_SOCKETS)
        line.go_dead()
        line.flowing.clear()
        while not await person.page.evaluate("newSockets"):
            await person.page.clock.run_for(1000)
        await expect(person.page.get_by_text("Reconnecting…")).to_be_visible()

        await person.page.clock.run_for(8000)
        line.flowing.set()
        await expect(person.page.get_by_text("Reconnecting…")).to_be_hidden()
        assert await person.page.evaluate("newSockets") == 1


async def test_a_proxy_that_blocks_websockets_is_named(site, arrive):
    code = await site.table(await site.guest(), ["human", "human"])
    async with Line(site, passes_websockets=False) as line:
        person = await arrive(site, PHONE, base_url=line.url)
        await person.page.goto(f"/t/{code}")
        await expect(person.page.get_by_role("status")).to_contain_text("blocks WebSockets")


async def test_everything_works_over_plain_http_copy_included(site, arrive):
    host = await arrive(site, DESKTOP, base_url=f"http://{LAN_NAME}:{site.port}")
    link = await host.open_a_table("Rosa", "The host plays first.")
    withheld = "[isSecureContext, 'clipboard' in navigator, 'randomUUID' in crypto]"
    assert await host.page.evaluate(withheld) == [False] * 3
    await host.press("Copy link")
    await host.add_a_computer("easy")
    await host.press("Deal to 2 players")
    await host.end_turn.click()
    await expect(host.hand).to_have_count(8)

    await host.page.goto("/play/friends")
    await host.page.get_by_label("Have a table code?").press("ControlOrMeta+v")
    await expect(host.page.get_by_label("Have a table code?")).to_have_value(link)


async def test_undo_and_end_turn_show_before_the_answer(site, arrive):
    async with Line(site) as line:
        person = await on_a_line(arrive, site, line, USUAL_DEAL)
        await person.changing_the_table(person.by_touch(person.page.get_by_label("7 of diamonds")))
        line.flowing.clear()
        await person.press("Undo")
        await expect(person.hand).to_have_count(7)
        await person.end_turn.click()
        await expect(person.banner).to_contain_text("Rusty")
        line.flowing.set()
        await expect(person.hand).to_have_count(8)


async def test_what_happened_during_an_outage_is_announced_after_it(site, arrive):
    async with Line(site) as line:
        person = await on_a_line(arrive, site, line, RUN_DEAL, SEATS[:2], rules={"first": "host"})
        line.go_dead()
        line.flowing.clear()
        await person.seat.do("end")
        await expect(person.page.get_by_text("Reconnecting…")).to_be_visible()
        line.flowing.set()
        log = person.page.get_by_role("log").locator("p")
        await expect(log).to_contain_text(["moved the red jack", "ended the turn", "Your turn."])


async def test_a_lesson_goes_on_from_the_same_step_after_an_outage(site, arrive):
    async with Line(site) as line:
        person = await arrive(site, PHONE, base_url=line.url)
        await person.page.goto("/learn/1")
        await person.changing_the_table(person.by_touch(person.page.get_by_label("7 of hearts")))
        line.go_dead()
        await person.by_touch(person.page.get_by_label("6 of spades"))
        await expect(person.page.locator(".coach")).to_contain_text("End your turn")


@pytest.mark.service_worker
async def test_with_the_site_stopped_no_card_is_hidden_and_the_proxys_error_is_explained(
    own_site, arrive
):
    async with Line(own_site) as line:
        person = await on_a_line(arrive, own_site, line, USUAL_DEAL)
        await person.page.goto("/")  # which starts the service worker
        await person.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        await person.page.goto(f"/t/{person.seat.code}")
        await person.wait_for_turn()
        await person.page.wait_for_function("navigator.serviceWorker.controller")
        own_site.kill()
        await expect(person.page.get_by_text("Reconnecting…")).to_be_visible()
        for screen in SCREENS.values():
            await person.page.set_viewport_size(screen)
            assert await person.page.evaluate(UNDER_THE_BANNER) == [], screen
        await person.page.reload()
        await expect(person.page.get_by_role("heading", name="You are offline")).to_be_visible()


async def test_a_proxy_may_hide_the_cookies_from_scripts(site, arrive):
    async with Line(site, hides_cookies=True) as line:
        code = await site.table(await site.guest(), ["human", "human"])
        person = await arrive(site, PHONE, base_url=line.url)
        await person.take_a_seat(f"/t/{code}", "Sam")
        assert "csrf" not in await person.page.evaluate("document.cookie")
