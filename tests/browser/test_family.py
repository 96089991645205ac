"""A family's Sunday game, in real browsers."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import DESKTOP, LAN_NAME, PHONE
from tests.support.short_rounds import FOR_FOUR, dealing
from tests.support.site import Site
from tests.support.visitor import table_id


async def uncover(device, name):
    await expect(device.cover).to_contain_text(re.compile(f"Pass this device to .{name}"))
    await expect(device.page.locator(".held-card, .card.in-hand")).to_have_count(0)
    await device.cover.get_by_role("button").click()
    return await device.cards()


async def play_round_on_one_device(device):
    waiting = device.page.locator(".dock.your-turn, dialog.score")
    while True:
        await expect(waiting.first).to_be_visible(timeout=60_000)
        if re.search("Round over|Game over", await device.banner.inner_text()):
            return await expect(device.score).to_be_visible()
        if await device.cover.count():
            await device.cover.get_by_role("button").click()
        if not await device.make_a_play(device.by_mouse):
            await device.changing_the_table(device.end_turn.click())


@pytest.fixture
async def one_deal_site(tmp_path):
    """With a short wait for a stand-in, and a deal in which Smart does not go out at once."""
    impatient = "from game.table import context; context.STAND_IN_AFTER /= 20"
    async with Site(tmp_path, command=dealing(FOR_FOUR, impatient)) as site:
        yield site


async def test_a_family_of_four_plays_while_one_walks_away_and_two_share_a_device(
    one_deal_site, arrive
):
    site = one_deal_site
    tablet, grandpa, cousin = [await arrive(site, d) for d in (DESKTOP, PHONE, PHONE)]
    link = await tablet.open_a_table("Rosa", "Instant", "The host plays first.")
    await grandpa.take_a_seat(link, "Grandpa")
    await cousin.take_a_seat(link, "Li")
    await tablet.share_the_device("Sam")
    for order in (["Rosa", "Grandpa", "Sam", "Li"], ["Rosa", "Sam", "Grandpa", "Li"]):
        await tablet.press("Move Sam up")
        await expect(tablet.page.locator(".seats bdi")).to_have_text(order)
    await check(tablet)
    await tablet.press("Deal to 4 players")

    rosas = await uncover(tablet, "Rosa")
    await tablet.page.reload()
    assert await uncover(tablet, "Rosa") == rosas
    await tablet.end_turn.dblclick()
    await expect(tablet.cover).to_contain_text("Sam")
    await check(tablet)
    assert "drew the" not in await tablet.page.get_by_role("log").inner_text()
    assert not set(await uncover(tablet, "Sam")) & set(rosas)

    await grandpa.page.goto("/")
    await tablet.end_turn.click()
    await expect(cousin.page.locator(".opponent.away")).to_contain_text("Grandpa")
    await check(cousin)
    await cousin.press("Let Smart play")
    await expect(cousin.page.get_by_role("dialog")).to_contain_text("They will be told")
    await cousin.page.get_by_role("dialog").get_by_role("button", name="Let Smart play").click()
    await expect(cousin.banner).to_have_text("Your turn")
    await grandpa.page.get_by_role("link", name="With Rosa").click()
    told = re.compile("Li. let Smart play for you. It has played 1 turn.")
    await expect(grandpa.page.get_by_label("Notices")).to_have_text(told)
    await grandpa.press("Take my seat back")
    await expect(cousin.page.locator(".opponent.away")).to_have_count(0)

    await asyncio.gather(
        play_round_on_one_device(tablet), grandpa.play_round(), cousin.play_round()
    )
    await grandpa.press("Rematch")
    await grandpa.press("Change the rules")
    await grandpa.choose("Must play")
    await grandpa.press("Save")
    await cousin.page.goto(link)
    await expect(cousin.page.get_by_text("Wins after 1 game")).to_be_visible()
    await expect(cousin.page.get_by_role("heading", name="Must play rules")).to_be_visible()
    await expect(grandpa.page.get_by_label("Link to this table")).to_have_value(link)


async def test_a_second_browser_asks_for_the_seat_and_gets_it_with_a_tap(site, arrive):
    host, chat_app, safari = [await arrive(site, PHONE) for _ in range(3)]
    link = await host.open_a_table("Rosa")
    await chat_app.take_a_seat(link, "Sam")
    await host.press("Deal to 2 players")
    await expect(chat_app.hand).to_have_count(7)
    hand = await chat_app.cards()

    await safari.page.goto(link)
    await safari.press("Are you one of these players?")
    await check(safari)
    await safari.page.get_by_role("button", name=re.compile("I’m .Sam")).click()
    await expect(chat_app.page.get_by_text("Another browser asks for your seat")).to_be_visible()
    await check(host)
    await chat_app.press("Let them in")
    await expect(safari.hand).to_have_count(7)
    assert await safari.cards() == hand
    await expect(chat_app.notice).to_have_text("You no longer have a seat here.")
    await expect(chat_app.hand).to_have_count(0)


async def test_chat_stays_text_and_can_be_muted_and_a_nudge_is_shown(site, arrive):
    host = await arrive(site, PHONE)
    link = await host.open_a_table("Rosa", "The host plays first.")
    friend = await site.connect(link[-6:], await site.guest("<i>ليلى</i>"))
    await friend.do("sit")
    await host.press("Deal to 2 players")
    await friend.until(lambda state: state["round"])
    bubble, lines = host.page.locator(".bubble"), host.page.locator(".lines")
    await friend.do("nudge", seat=0)
    await expect(bubble).to_have_text("<i>ليلى</i> nudged you")
    await friend.do("chat", text="<b>Hi</b> 🎉")
    await expect(bubble).to_contain_text("<b>Hi</b> 🎉")

    await host.press("Chat, 1 unread")
    await host.say("x" * 281)
    await expect(host.page.get_by_role("alert")).to_contain_text("at most 280")
    await expect(host.page.get_by_label("Your message")).to_have_value("x" * 281)
    await host.say("he ule")
    await check(host)
    await host.page.get_by_role("button", name="Mute").first.click()
    await friend.do("chat", text="Unheard")
    await host.page.reload()
    await host.press("Chat")
    await expect(lines).to_have_text("You he ule")
    await host.page.get_by_role("button", name="Unmute").click()
    await expect(lines).to_contain_text("Unheard")
    assert friend.state["turn"] == 0


async def test_the_clock_counts_down_and_a_missed_turn_is_told(site, arrive):
    person = await arrive(site, PHONE)
    await person.join_fixed_game(["human", "smart"], "fixed", rules={"first": "host"}, clock=5)
    await expect(person.page.get_by_role("timer")).to_have_text(re.compile("0:0[1-4]"))
    await expect(
        person.page.get_by_text("Your time ran out, so Smart took the turn")
    ).to_be_visible()


async def test_a_finished_game_is_replayed_and_its_deal_checked_even_over_plain_http(site, arrive):
    person = await arrive(site, PHONE, base_url=f"http://{LAN_NAME}:{site.port}")
    page = person.page
    await person.open_a_table("Rosa", "Instant", "The host plays first.")
    await person.add_a_computer("smart")
    await person.press("Deal to 2 players")
    await expect(person.hand).to_have_count(7)
    dealt = await person.hand.evaluate_all("cards => cards.map(c => c.ariaLabel).join(', ')")
    seat = await person.socket(page.url[-6:])
    await seat.play_round()
    await expect(person.score).to_be_visible()
    end = (await person.sees())[1]
    on_piles, table = sorted(set(end) - set(await person.cards())), page.url

    await person.press("Replay and review")
    await expect(page.locator(".open-hands .card-row").first).to_have_attribute("aria-label", dealt)
    await check(person)
    await person.press("Step forward")
    await expect(page.get_by_role("status")).to_contain_text("You ")
    await page.get_by_role("slider").press("End")
    await expect(page.get_by_role("status")).to_contain_text(re.compile("win|share"))
    assert sorted((await person.sees())[1]) == on_piles
    await person.press("Share")
    stranger = await arrive(site, DESKTOP)
    await stranger.page.goto(await page.get_by_label("Link to this replay").input_value())
    assert sorted((await stranger.sees())[1]) == on_piles

    await page.keyboard.press("Escape")
    await person.press("Check the deal")
    await expect(page.get_by_text("Everything checks out")).to_be_visible()
    await expect(page.get_by_text("own randomness went into the shuffle")).to_be_visible()
    await expect(page.locator(".dealt .card-row").first).to_have_attribute("aria-label", dealt)
    await check(person)
    log_row = "UPDATE game_logrow SET entry = json_set(entry, '$.nonces', json('[]'))"
    code = re.search(r"/t/(\w+)", table)[1]
    site.sql(f"{log_row} WHERE table_id = ? AND entry ->> 'type' = 'dealt'", table_id(site, code))
    await page.reload()
    await expect(page.get_by_text("Not so: This browser’s own randomness")).to_be_visible()
    site.fix_secret(code, "swapped afterward")
    await page.reload()
    await expect(page.get_by_text("Something does not check out")).to_be_visible()
    await expect(page.get_by_text("Not so")).to_have_count(3)
