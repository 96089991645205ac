import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, USUAL_DEAL, Person, make_admin
from tests.support.short_rounds import FOR_TWO
from tests.support.waiting import until

pytestmark = pytest.mark.animated

SEATS = ["human", "smart", "easy"]


@pytest.mark.deal(FOR_TWO)
async def test_one_person_plays_a_whole_round_against_smart_and_plays_again(short_site, arrive):
    person = await arrive(short_site, PHONE)
    await person.page.goto("/play/computer?rules=first:host")
    await person.choose("Fast")
    await person.press("Deal")
    await person.play_round()
    await expect(person.score.get_by_role("heading")).to_have_text(re.compile("win"))
    await expect(person.score.get_by_role("listitem")).to_have_count(2)

    finished = await person.sees()
    await person.page.reload()
    assert await person.sees() == finished

    old_table = person.page.url
    await person.press("Play again")
    await expect(person.score).to_be_hidden()
    await expect(person.hand).to_have_count(7)
    assert person.page.url != old_table


async def test_one_click_deals_and_the_game_waits_on_the_home_page(site, arrive):
    person = await arrive(site, DESKTOP)
    await person.page.goto("/")
    await person.press("Play the computer")
    await expect(person.hand).to_have_count(7)
    cards = await person.cards()
    await person.page.goto("/")
    await person.page.get_by_role("link", name="With Rusty").click()
    await expect(person.hand).to_have_count(7)
    assert await person.cards() == cards


async def test_a_selection_shows_gold_and_a_wrong_tap_gets_a_reason(site, arrive):
    person = await arrive(site, PHONE)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    seven = person.page.get_by_role("button", name="7 of diamonds")
    await seven.click()
    await expect(person.page.locator(".target")).to_have_accessible_name(
        "East: red 9 down to black 8"
    )

    await person.press("North: black jack down to red 8")
    await expect(person.notice).to_have_text("A red 8 takes a black 7.")
    await expect(seven).to_have_attribute("aria-pressed", "true")
    await person.page.locator(".target").tap()
    await expect(person.page.get_by_label("East: red 9 down to red 7")).to_be_visible()


async def test_a_hint_points_and_undo_takes_back(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL, rules={"must_play": "cards"})
    await person.wait_for_turn()
    before = await person.cards()
    await person.press("Hint")
    advised = await seat.do("hint")
    await expect(person.notice).to_have_text(advised["message"])
    selected = person.page.locator(".card.selected")
    await expect(selected).to_have_attribute("data-card", advised["action"]["card"])
    await person.page.locator(".held-card[aria-pressed=true]").click()
    await person.page.locator(".target").click()
    await expect(person.hand).to_have_count(6)
    await person.press("Undo")
    await expect(person.hand).to_have_count(7)
    assert await person.cards() == before


@pytest.mark.double_taps
async def test_a_double_tap_on_end_turn_ends_one_turn(site, arrive):
    person = await arrive(site, DESKTOP)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    await person.end_turn.dblclick(delay=100)
    await expect(person.hand).to_have_count(8)
    await expect(person.end_turn).to_be_enabled()
    assert len(await person.cards()) == 8


async def test_new_deal_asks_first(site, arrive):
    person = await arrive(site, PHONE)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    table = person.page.url
    for answer in ("Keep playing", "New deal"):
        assert person.page.url == table
        await person.press("Menu")
        await person.press("New deal")
        await expect(person.page.get_by_role("heading", name="Deal a new game?")).to_be_visible()
        await person.press(answer)
    await expect(person.page).not_to_have_url(re.compile(re.escape(table)))
    await expect(person.hand).to_have_count(7)


async def test_the_score_sheet_survives_a_reload_and_leads_to_the_next_round(site, arrive):
    person = await arrive(site, PHONE)
    seat = await person.join_fixed_game(
        SEATS, USUAL_DEAL, rules={"scoring": "penalty", "target": 100}
    )
    points = (await seat.play_round())["result"]["points"]
    await expect(person.score.locator("tfoot td")).to_have_text([str(each) for each in points])
    scored = await person.sees()
    await person.page.reload()
    assert await person.sees() == scored
    await person.press("Next round")
    await expect(person.page.get_by_text("Round 2 ·")).to_be_visible()


async def test_a_play_made_while_the_server_is_down_lands_once_it_is_back(own_site, arrive):
    person = await arrive(own_site, PHONE)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    own_site.kill()
    await expect(person.page.get_by_text("Reconnecting…")).to_be_visible()
    await person.press("7 of diamonds")
    await person.page.locator(".target").click()
    await own_site.start()
    await expect(person.page.get_by_label("East: red 9 down to red 7")).to_be_visible()
    await expect(person.page.get_by_text("Reconnecting…")).to_be_hidden()


async def test_undo_works_even_if_computers_play_while_it_is_on_its_way(site, arrive):
    person = await arrive(site, PHONE)
    held = []

    def hold_the_first_undo(page_side):
        server = page_side.connect_to_server()

        def forward(text):
            if '"undo"' in text and not held:
                held.append(lambda: server.send(text))
            else:
                server.send(text)

        page_side.on_message(forward)

    await person.page.route_web_socket(re.compile("/ws/"), hold_the_first_undo)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL, pace="normal", rules={"first": "host"})
    await person.end_turn.click()
    await expect(person.hand).to_have_count(8)
    await person.press("Undo")
    await until(lambda: held)
    version = seat.state["version"]
    await seat.until(lambda state: state["version"] > version)
    held[0]()
    await expect(person.hand).to_have_count(7)


async def test_signing_in_as_admin_in_another_tab_keeps_the_seat(site, arrive):
    person = await arrive(site, DESKTOP)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    make_admin(site, "player")
    other_tab = Person(await person.page.context.new_page(), site)
    await other_tab.sign_in_as_admin("player")
    await expect(other_tab.page.get_by_text("Log out")).to_be_visible()
    await person.press("Hint")
    await expect(person.notice).to_contain_text(re.compile("^(Play|Move|Keep) the"))
