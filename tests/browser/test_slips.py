"""What new players do by accident is done once, or is explained, and the explanation goes away."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, USUAL_DEAL, middle
from tests.support.visitor import Visitor

pytestmark = pytest.mark.animated

SEATS = ["human", "smart", "easy"]


async def double_tap(person, locator, drift=0):
    x, y = await middle(locator)
    # The page's clock is held, so that the taps are 250 ms apart on a busy machine too.
    clock, now = person.page.clock, time.time()
    await clock.install(time=now)
    await clock.pause_at(now + 2)
    await person.page.touchscreen.tap(x - drift / 2, y)
    await clock.run_for(250)
    await person.page.touchscreen.tap(x + drift / 2, y)
    await clock.resume()


async def drag(person, source, destination):
    await person.page.mouse.move(*await middle(source))
    await person.page.mouse.down()
    await person.page.mouse.move(*await middle(destination), steps=3)
    await person.page.mouse.up()


def cell(person, name):
    return person.page.locator(f'.cell[data-box="{name}"]')


@pytest.mark.double_taps
async def test_a_double_tap_removes_one_player_and_takes_back_one_play(site, arrive):
    person = await arrive(site, PHONE)
    seat = await person.socket((await person.open_a_table("Rosa"))[-6:])
    for number in (1, 2, 3):
        await seat.do("assign", seat=number, kind="easy")
    await double_tap(person, person.page.get_by_label("Remove Pip"))
    await person.add_a_computer("smart")
    await expect(person.page.locator(".seats bdi")).to_have_text(["Rosa", "Rusty", "Dot", "Shelly"])

    seat = await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    for card in ("KS", "7D"):
        await seat.do(next(each for each in seat.state["legal"] if each.get("card") == card))
    await expect(person.hand).to_have_count(5)
    await double_tap(person, person.page.get_by_role("button", name="Undo"), drift=36)
    await person.press("Hint")
    await expect(person.notice).to_be_visible()
    await expect(person.hand).to_have_count(6)


@pytest.mark.double_taps
async def test_a_second_tap_while_the_first_is_on_its_way_opens_no_second_table(site, arrive):
    person, asked = await arrive(site, PHONE), []
    await person.page.goto("/")
    await expect(person.page.locator(".fan .face").first).to_be_visible()

    async def stay(route):
        asked.append(route.request.method)
        await (route.fulfill(status=204) if asked[-1] == "POST" else route.continue_())

    await person.page.route("**/play/computer", stay)
    for _ in range(2):
        await person.press("Play the computer")
    await person.press("Change")
    await expect(person.page.get_by_role("button", name="Deal")).to_be_visible()
    assert asked.count("POST") == 1


async def test_a_notice_goes_by_itself_and_what_it_hid_comes_back(site, arrive):
    person, host = await arrive(site, PHONE), await Visitor.guest(site)
    code = await host.table(["human", "human"])
    socket = await host.connect(code)
    await person.take_a_seat(f"/t/{code}", "Sam")
    await socket.do("start")
    await socket.close()
    await person.hand.first.tap()
    await expect(person.notice).to_contain_text("turn.")
    await expect(person.page.get_by_role("button", name="Remind them")).to_be_visible()


async def test_every_drag_that_cannot_work_says_why(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL, pace="instant")
    await person.wait_for_turn()
    await drag(person, person.hand.first, cell(person, "stock"))
    await expect(person.notice).to_contain_text("Nothing goes on the stock")
    await drag(person, cell(person, "NE"), cell(person, "N"))
    await expect(person.notice).to_have_text("Corner piles never move.")
    await seat.do("pace", pace="relaxed")
    await seat.do("end")
    await expect(person.banner).not_to_contain_text("Your turn")
    await drag(person, person.hand.first, cell(person, "NW"))
    await expect(person.notice).to_contain_text("turn.")


async def test_under_four_card_a_last_card_that_does_not_win_says_why(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"hand_size": 4, "play_on": True}
    seat = await person.join_fixed_game(["human", "easy"], "four", rules=rules)
    drew = False
    while not drew:
        legal = (await seat.until(lambda state: state["legal"]))["legal"]
        drew = [event["type"] for event in (await seat.do(legal[0]))["events"]] == ["play", "draw"]
    await expect(person.page.locator(".caption")).to_contain_text("until the stock is gone")


async def test_a_play_made_offline_is_sent_on_the_return_or_is_said_to_be_too_late(site, arrive):
    person, line = await arrive(site, DESKTOP), {"is_up": True}

    def connect(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: line["is_up"] and server.send(text))

    await person.page.route_web_socket(re.compile("/ws/"), connect)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL)

    async def play_offline_and_leave(card):
        await person.wait_for_turn()
        line["is_up"] = False
        await person.by_mouse(person.page.locator(f'.held-card[data-card="{card}"]'))
        await person.page.goto("/rules")
        line["is_up"] = True
        assert card in seat.state["hand"]

    await play_offline_and_leave("KS")
    await person.page.goto(f"/t/{seat.code}")
    await seat.until(lambda state: "KS" not in state["hand"])
    await play_offline_and_leave("7D")
    await seat.do("undo")
    await person.page.goto(f"/t/{seat.code}")
    await expect(person.notice).to_contain_text("made while offline came too late")


async def test_a_request_shows_over_the_chat_can_be_withdrawn_and_says_if_it_lost(site, arrive):
    host, late = await arrive(site, PHONE), await arrive(site, PHONE)
    link = await host.open_a_table("Rosa", "The host plays first.")
    seat, friend = await host.socket(link[-6:]), await site.connect(link[-6:], await site.guest())
    await friend.do("sit")
    await seat.do("assign", seat=2, kind="easy")
    await host.page.get_by_label("Your message").scroll_into_view_if_needed()
    rival = await site.connect(seat.code, await site.guest())
    await rival.do("ask", seat=2, name="Omar")
    await expect(host.page.get_by_role("button", name="Let them in")).to_be_in_viewport(ratio=1)

    await seat.do("start")
    await host.press("Chat")
    await expect(host.page.get_by_role("dialog")).to_contain_text("Omar asks to take over")
    await late.page.goto(link)
    for withdraws in (True, False):
        await late.page.get_by_text("Are you one of these players").click()
        await late.page.get_by_text("let me take over").click()
        await late.page.get_by_label("Your name").fill("Li")
        await late.press("Ask the host")
        await seat.until_told("company", lambda frame: len(frame["requests"]) == 2)
        if withdraws:
            await late.press("Withdraw my request")
            await seat.until_told("company", lambda frame: len(frame["requests"]) == 1)
    await host.page.get_by_role("dialog").get_by_role("button", name="Let them in").click()
    await expect(late.page.get_by_text("That seat has gone to someone else.")).to_be_visible()


async def test_a_rules_link_carries_everything_and_is_not_copied_if_it_is_wrong(site, arrive):
    person = await arrive(site, DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    page, choices = (
        person.page,
        ("1 min", "A card laid is a card played.", "Anyone can ask for a hint."),
    )
    await page.goto("/play/friends")
    await person.open_every_section()
    await person.choose(*choices)
    await person.fill(hand_size="99")
    await person.press("Copy a link to these rules")
    await expect(page.locator("#copy-rules")).to_have_text(re.compile("Not copied.*from 4 to 10"))
    await person.fill(hand_size="7")
    await person.press("Copy a link to these rules")
    await expect(page.locator("#copy-rules")).to_have_text("Link copied")
    await page.goto(await page.evaluate("navigator.clipboard.readText()"))
    await expect(page.locator("#changes")).to_have_text(
        f"Each turn has a clock of 1 min. {choices[1]} {choices[2]}"
    )


async def test_two_tabs_share_their_settings_and_a_replay_keeps_its_place(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL)
    other = await person.page.context.new_page()
    await other.goto("/learn/2")
    for page, choice in ((person.page, "Large print"), (other, "Plum")):
        for name in ("Menu", "Settings"):
            await page.get_by_role("button", name=name).click()
        await page.get_by_label(choice).check()
    await expect(other.get_by_text("chat")).to_have_count(0)
    await expect(person.page.locator("html")).to_have_attribute("data-felt", "plum")
    await person.page.get_by_label("Dim the cards").uncheck()
    await person.page.reload()
    await expect(person.page.locator(".in-hand .largePrint")).to_have_count(7)
    await expect(person.page.locator(".card.dimmed")).to_have_count(0)
    assert 'data-felt="plum"' in await (await other.request.get("/rules")).text()

    await other.keyboard.press("Escape")
    await other.get_by_role("button", name="Menu").click()
    for name in ("How to play", "Back to the table"):
        await other.get_by_role("link", name=name).click()
    await expect(other).to_have_url("/learn/2")

    await seat.play_round()
    await person.press("Replay and review")
    await person.page.get_by_role("slider").fill("9")
    await expect(person.page).to_have_url(re.compile("#9$"))
    await person.page.reload()
    await expect(person.page.get_by_role("slider")).to_have_value("9")
