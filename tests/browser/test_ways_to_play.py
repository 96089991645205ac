"""By drag, by touch, by keyboard and by screen reader."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, USUAL_DEAL, middle
from tests.support.finger import Finger

pytestmark = pytest.mark.animated

SEATS = ["human", "smart", "easy"]
EAST_WITH_SEVEN = "East: red 9 down to red 7"


async def on_turn(arrive, site, device, **settings):
    person = await arrive(site, device)
    person.seat = await person.join_fixed_game(SEATS, USUAL_DEAL, **settings)
    await person.wait_for_turn()
    return person


def own_deeds(seat):
    events = [event for frame in seat.frames for event in frame.get("events", [])]
    return {event["type"] for event in events if event.get("seat") == 0}


async def test_a_round_by_dragging_cards_and_piles(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    await person.play_round(person.by_drag)
    assert {"play", "move"} <= own_deeds(person.seat)


async def test_a_round_by_touch(site, arrive):
    person = await on_turn(arrive, site, PHONE)
    await person.play_round(person.by_touch)
    assert {"play", "move"} <= own_deeds(person.seat)


async def test_a_match_by_keyboard_alone(site, arrive):
    person = await on_turn(arrive, site, DESKTOP, rules={"scoring": "chips", "rounds": 2})
    page, focus = person.page, person.page.locator(":focus")

    async def by_keys(source):
        for _ in range(40):
            if await source.and_(focus).count():
                break
            await page.keyboard.press("Shift+Tab")
        await page.keyboard.press("Enter")
        await expect(focus).to_have_accessible_description("You can play here.")
        await page.keyboard.press("Space")
        await expect(page.locator(".cell.target")).to_have_count(0)

    for button in ("Next round", "Play again"):
        while await person.wait_for_turn():
            if not await person.make_a_play(by_keys):
                await expect(person.end_turn).to_be_enabled()
                await person.changing_the_table(page.keyboard.press("e"))
            await expect(focus).to_have_count(1)
        await expect(focus).to_have_accessible_name(button)
        await page.keyboard.press("Enter")
        await expect(person.score).to_be_hidden()
    assert {"play", "move"} <= own_deeds(person.seat)


async def test_arrows_move_about_the_table_and_focus_follows_the_play(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    for key, name in [
        ("ArrowRight", "king of spades"),
        ("ArrowRight", "jack of spades"),
        ("ArrowLeft", "king of spades"),
        ("Enter", "Northwest corner: empty, takes a king"),
        ("ArrowDown", "West: black ace"),
        ("Escape", "king of spades"),
        ("Enter", "Northwest corner: empty, takes a king"),
        ("Enter", "7 of diamonds"),
        ("l", "Turns"),
        ("Escape", "7 of diamonds"),
    ]:
        await person.page.keyboard.press(key)
        await expect(person.page.locator(":focus")).to_have_accessible_name(name)


async def test_a_screen_reader_hears_a_computers_turn_in_order(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(["human", "smart"], "deal 91", rules={"first": "host"})
    # A screen reader presses with a bare click, and no pointer.
    await person.end_turn.dispatch_event("click")
    await seat.until(lambda state: state["version"] > 3 and state["turn"] == 0)
    log = person.page.get_by_role("log").locator("p")
    await expect(log.last).to_have_text("Your turn.")
    heard = [re.sub("[\u2068\u2069]", "", text) for text in await log.all_text_contents()]
    assert heard == [
        "You drew the red queen.",
        "You ended the turn.",
        "Rusty moved the red jack from East to North.",
        "Rusty played the black 5 on East.",
        "Rusty played the red 4 on East.",
        "Rusty moved the black 3 from West to East.",
        "Rusty played the black jack on West.",
        "Rusty drew a card.",
        "Rusty ended the turn.",
        "Your turn.",
    ]

    card = person.page.locator(".held-card.playable").first
    await expect(card).to_have_accessible_description("Can be played.")
    await card.dispatch_event("click")
    await person.page.locator(":focus").dispatch_event("click")
    await expect(log.last).to_contain_text("You played the")


async def test_a_finger_can_drag_a_card_and_a_wrong_drop_slides_back_with_the_reason(site, arrive):
    person = await on_turn(arrive, site, PHONE)
    for pile, outcome in (("North:", "A red 8 takes a black 7."), ("East:", "")):
        finger = await Finger.on(person, "7 of diamonds")
        await finger.move_to(
            *await middle(person.page.get_by_role("button", name=re.compile(f"^{pile}")))
        )
        await finger.send("touchEnd")
        await expect(person.page.locator(".caption p")).to_have_text(outcome)
    await expect(person.page.get_by_label(EAST_WITH_SEVEN)).to_be_visible()


async def test_dragging_down_scrolls_nothing_and_an_interruption_puts_the_card_back(site, arrive):
    person = await on_turn(arrive, site, PHONE)
    page, card = person.page, person.page.locator('.card[data-card="7D"]')
    await person.settle()
    home = await card.bounding_box()
    finger = await Finger.on(person, "7 of diamonds")
    await finger.move_to(finger.x, finger.y - 250)
    await finger.move_to(finger.x, 660)
    # Had the browser taken the gesture for scrolling or a reload, the drag would be over.
    await expect(card).to_contain_class("dragged")
    assert (await card.bounding_box())["y"] > home["y"] + 50
    assert await page.evaluate("[scrollY, visualViewport.offsetTop]") == [0, 0]

    await finger.move_to(*await middle(person.targets))
    await finger.send("touchCancel")
    await expect(card).not_to_contain_class("selected")
    await person.settle()
    assert await card.bounding_box() == home
    assert own_deeds(person.seat) == set()


async def test_a_shaky_press_is_still_a_tap(site, arrive):
    person = await on_turn(arrive, site, PHONE)
    for name in ("7 of diamonds", "East: red 9"):
        finger = await Finger.on(person, name)
        x, y = finger.x, finger.y
        await finger.move_to(x + 30, y - 40)
        await finger.move_to(x + 6, y + 9)
        await finger.send("touchEnd")
    await expect(person.page.get_by_label(EAST_WITH_SEVEN)).to_be_visible()


async def test_a_double_tap_on_a_pile_counts_once(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    await person.page.get_by_label("7 of diamonds").click()
    await person.targets.dblclick()
    await expect(person.page.get_by_label(EAST_WITH_SEVEN)).to_have_attribute(
        "aria-pressed", "false"
    )


async def test_a_held_enter_key_presses_once(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    await person.page.get_by_label("7 of diamonds").focus()
    for _ in range(6):
        await person.page.keyboard.down("Enter")
    await expect(person.page.locator(":focus")).to_contain_class("target")
    assert len(await person.cards()) == 7


async def test_escape_cancels_a_drag(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    mouse = person.page.mouse
    await person.page.get_by_label("7 of diamonds").hover()
    await mouse.down()
    await mouse.move(700, 600)
    east = await middle(person.targets)
    await person.page.keyboard.press("Escape")
    await mouse.move(*east)
    await mouse.up()
    await expect(person.page.locator(".card.selected")).to_have_count(0)
    assert len(await person.cards()) == 7


async def test_a_card_with_no_play_says_so(site, arrive):
    person = await on_turn(arrive, site, PHONE)
    await person.press("jack of spades")
    await expect(person.notice).to_have_text("The black jack fits nowhere just now.")


async def test_announcements_wait_for_a_dialog_to_close(site, arrive):
    person = await on_turn(arrive, site, DESKTOP)
    # Not whatever was announced of the computers' turns, if the page was open in time for them.
    log = person.page.locator("[role=log] p", has_text="You played")
    await person.press("Menu")
    await person.changing_the_table(person.seat.do("play", card="7D", to="E"))
    assert await log.count() == 0
    await person.press("Close")
    await expect(log).to_have_text(["You played the red 7 on East."])
