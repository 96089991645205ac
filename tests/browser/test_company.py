"""Chat, requests for seats and shared phones, as the people at a table see them."""

import re

from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import PHONE
from tests.support.player import play_round
from tests.support.visitor import Visitor

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
LONG_MATCH = {"first": "host", "scoring": "penalty", "target": 500}
TABLETS = [{"width": 768, "height": 1024}, {"width": 1024, "height": 768}]
COVERED_PILES = """cells => cells.filter((cell) => {
    const a = cell.getBoundingClientRect();
    const b = document.querySelector(".chat-beside").getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).length"""


async def game_with_sam(person, *computers, **settings):
    """Returns sockets on Rosa's seat, which the browser has too, and on Sam's."""
    site, others = person.site, []

    async def seat_sam(code):
        others.append(await site.connect(code, await site.guest("Sam")))
        await others[0].do("sit")

    seats = ["human", "human", *computers]
    rosa = await person.join_fixed_game(seats, "fixed", seat_sam, rules=LONG_MATCH, **settings)
    await others[0].until(lambda state: state["round"])
    return rosa, others[0]


async def test_chat_is_unread_until_it_is_seen_and_a_half_typed_line_outlasts_the_deal(
    site, arrive
):
    rosa = await arrive(site, SMALL_PHONE)
    code = (await rosa.open_a_table("Rosa", "The host plays first."))[-6:]
    sam, seat = await site.connect(code, await site.guest("Sam")), await rosa.socket(code)
    await sam.do("sit")
    box = rosa.page.get_by_label("Your message")
    await box.fill("Wait for m")
    await rosa.page.evaluate("scrollTo(0, 0)")
    await expect(rosa.page.locator(".lines")).not_to_be_in_viewport()
    await sam.do("chat", text="Far below")
    await expect(rosa.page.locator(".lines")).to_contain_text("Far below")

    await seat.do("start")
    await expect(rosa.page.get_by_role("dialog").locator("[data-new]")).to_contain_text("Far below")
    await rosa.page.keyboard.type("e")
    await expect(box).to_have_value("Wait for me")


async def test_on_a_tablet_play_goes_on_beside_the_chat(site, arrive):
    rosa = await arrive(site, PHONE | {"viewport": TABLETS[0]})
    _, sam = await game_with_sam(rosa)
    await rosa.press("Chat")
    await rosa.page.get_by_label("Your message").press_sequentially("hue")
    for size in TABLETS:
        await rosa.page.set_viewport_size(size)
        await expect(rosa.page.locator(".chat-beside")).to_be_in_viewport(ratio=1)
        assert await rosa.page.locator(".cell, .held-card").evaluate_all(COVERED_PILES) == 0
    await check(rosa)
    assert sam.state["turn"] == 0
    await rosa.end_turn.click()
    await sam.until(lambda state: state["turn"] == 1)
    await expect(rosa.page.get_by_label("Your message")).to_have_value("hue")


async def test_between_rounds_a_request_is_made_from_the_score_and_read_once(site, arrive):
    rosa, lost = await arrive(site, PHONE), await arrive(site, SMALL_PHONE)
    seat, sam = await game_with_sam(rosa, "easy")
    await lost.page.goto(f"/t/{seat.code}")
    await lost.page.get_by_text("Are you one of these players").click()
    await lost.page.get_by_text("let me take over").click()
    await expect(lost.page.get_by_role("dialog")).to_contain_text("you play on at once")
    await lost.press("Close")

    await play_round(seat, sam)
    await sam.close()
    await lost.score.get_by_text("Are you one of these players").click()
    await lost.page.get_by_role("button", name=re.compile("I’m .Sam")).click()
    await expect(lost.score).to_contain_text("You have asked")
    await rosa.score.get_by_role("button", name="Chat").click()
    await expect(rosa.page.locator(".request:visible")).to_have_count(1)
    await rosa.page.keyboard.press("Escape")
    await rosa.press("Close")
    await rosa.page.keyboard.press("l")
    await expect(rosa.page.locator(".log .request p")).to_have_css("color", "rgb(22, 32, 31)")


async def test_what_takes_both_seats_of_a_shared_phone_names_both(site, arrive):
    phone = await arrive(site, PHONE)
    code = (await phone.open_a_table("Rosa", "The host plays first."))[-6:]
    li, seat = await site.connect(code, await site.guest("Li")), await phone.socket(code)
    await seat.do("share", name="Sam")
    await li.do("sit")
    await seat.do("start")
    assert (await li.until_told("company"))["shared_devices"] == [[0, 1]]
    await seat.do("stand_in", seat=0)
    both = re.compile("Rosa. and .Sam")
    await expect(phone.page.locator(".alerts")).to_contain_text(both)
    await phone.press("Menu")
    await phone.press("Leave the game")
    await expect(phone.page.get_by_role("dialog")).to_contain_text(both)


async def test_the_recap_has_the_plays_that_ended_a_round(site, arrive):
    rosa = await arrive(site, PHONE)
    seat, sam = await game_with_sam(rosa, days=1)
    await rosa.page.goto("/rules")
    while (state := seat.state)["round"] == 1 and state["phase"] == "playing":
        player, action = (sam, sam.state["legal"][0]) if state["turn"] else (seat, {"type": "end"})
        version = (await player.do(action))["version"]
        for each in (seat, sam):
            await each.until(lambda state, version=version: state["version"] >= version)
    await seat.until(lambda state: state["round"] == 2)
    await rosa.page.goto(f"/t/{seat.code}")
    ending = rosa.page.locator(".recap li:has(~ .last-round)")
    await expect(ending).to_have_text([re.compile("Sam.*passed")])


async def test_whoever_asks_for_their_seat_is_offered_no_second_and_then_sees_the_table(
    site, arrive
):
    people = [await Visitor.guest(site, name) for name in ("Rosa", "Quin")]
    code = await people[0].table(["human"] * 3, days=1)
    rosa, quin = [await each.connect(code) for each in people]
    await quin.do("sit")
    await quin.close()
    lost = await arrive(site, SMALL_PHONE)
    await lost.page.goto(f"/t/{code}")
    await lost.page.get_by_text("Are you one of these players").click()
    await lost.page.get_by_role("button", name=re.compile("I’m .Quin")).click()
    await lost.page.get_by_text("Withdraw my request").scroll_into_view_if_needed()
    await expect(lost.page.get_by_text("Take a seat")).to_have_count(0)
    (request,) = (await rosa.until_told("company", lambda frame: frame["requests"]))["requests"]
    await rosa.until_told("company", lambda frame: frame["present"] == [0])
    await rosa.do("admit", request=request["id"])
    await expect(lost.page.locator(".tabletop", has_text="You’re in.")).to_be_in_viewport(ratio=1)
