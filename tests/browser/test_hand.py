"""Playing by a second tap, one's own order of the hand, the stock, and the computer's speed."""

import re

from playwright.async_api import expect

from tests.support.browser import PHONE, SCREENS, USUAL_DEAL, middle
from tests.support.finger import Finger
from tests.support.poses import pose

SORTED = ["KS", "JS", "JH", "7D", "6D", "5S", "2C"]


async def on_turn(arrive, site):
    person = await arrive(site, PHONE)
    await person.join_fixed_game(["human", "smart", "easy"], USUAL_DEAL)
    await person.wait_for_turn()
    return person


def held(person, card):
    return person.page.locator(f'.held-card[data-card="{card}"]')


async def drag(person, name, target):
    finger = await Finger.on(person, name)
    await finger.move_to(*await middle(target))
    await finger.send("touchEnd")


async def test_a_second_tap_plays_a_card_and_the_stock_offers_to_end_the_turn(site, arrive):
    person = await on_turn(arrive, site)
    for card in ("7D", "7D", "KS", "KS"):
        await held(person, card).tap()
    await expect(person.hand).to_have_count(5)
    await expect(person.page.get_by_label(re.compile("^East: .*red 7"))).to_be_visible()

    await person.page.locator(".cell.stock").tap()
    dialog = person.page.get_by_role("dialog")
    await expect(dialog).to_contain_text("You draw by ending your turn.")
    await dialog.get_by_role("button", name=re.compile("^End")).click()
    await expect(person.hand).to_have_count(6)


async def test_a_tap_straight_after_a_quick_drag_is_not_swallowed(site, arrive):
    person = await on_turn(arrive, site)
    undo = await middle(person.page.get_by_role("button", name="Undo"))
    await drag(person, "7 of diamonds", person.page.locator("[data-box=E]"))
    await expect(person.hand).to_have_count(6)
    await person.page.touchscreen.tap(*undo)
    await expect(person.hand).to_have_count(7)


async def test_cards_are_dragged_into_an_order_that_lasts_until_sort(site, arrive):
    person = await on_turn(arrive, site)
    await drag(person, "2 of clubs", held(person, "KS"))
    await expect(person.hand.first).to_have_attribute("data-card", "2C")
    await held(person, "KS").press("Shift+ArrowRight")
    own = ["2C", "JS", "KS", *SORTED[2:6]]
    await expect(person.hand.nth(2)).to_be_focused()
    assert await person.cards() == own

    await person.end_turn.click()
    await expect(person.hand).to_have_count(8)
    await person.page.reload()
    await expect(person.hand).to_have_count(8)
    assert (await person.cards())[:7] == own
    await person.press("Sort")
    await expect(person.notice).to_have_text("Sorted by rank.")
    assert [card for card in await person.cards() if card in SORTED] == SORTED


async def test_the_speed_chosen_in_a_game_is_that_of_the_next_ones(site, arrive):
    person = await on_turn(arrive, site)
    await person.press("Menu")
    await person.press("Settings")
    await person.choose("Fast")
    for path, button in ("/", "Play the computer"), ("/daily", "Deal"):
        await person.page.goto(path)
        await person.press(button)
        await expect(person.hand.first).to_be_visible()
        assert (await person.socket(person.page.url[-6:])).state["pace"] == "fast"


async def test_a_long_notice_leaves_the_banner_clear_and_sideways_cards_are_large(site, arrive):
    person = await arrive(site, {"viewport": SCREENS["small"]})
    twenty = "KH KD QC QD JH JC TS TD 9H 9C 8S 8D 7H 7C 6S 6D 5H 5C 4S 4D"
    await pose(person, f"hands: {twenty} / 2C; N: AS; E: AC; S: AD; W: AH; stock: 3D")
    await held(person, "QC").click()
    await person.notice.evaluate("notice => notice.append(' It is a long one.'.repeat(6))")
    notice, banner = await person.notice.bounding_box(), await person.banner.bounding_box()
    assert notice["y"] + notice["height"] <= banner["y"]

    await person.page.set_viewport_size(SCREENS["sideways"])
    await expect(person.page.locator(".dock")).to_have_attribute("data-rows", "2")
    await person.page.wait_for_function(
        "() => document.querySelector('.card.in-hand').getBoundingClientRect().width >= 44"
    )
