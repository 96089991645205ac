"""The score says what the record counts."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE

WINNING_DEAL = "deal 3"
pytestmark = pytest.mark.animated  # or there would be no confetti


async def with_a_friend(person, site, **settings):
    friends = []

    async def join(code):
        friends.append(await site.connect(code, await site.guest("Sam")))
        await friends[0].do("sit")

    settings = {"rules": {"first": "host"}, **settings}
    return await person.join_fixed_game(["human", "human"], "fixed", join, **settings), friends[0]


async def pass_until_the_end(player):
    while (await player.until(lambda state: state["legal"] or state["result"]))["legal"]:
        await player.do("end")


async def test_the_home_page_deals_a_rated_game_with_no_hints(site, arrive):
    person = await arrive(site, PHONE)
    await person.page.goto("/")
    await person.page.get_by_label("How they play").select_option("easy")
    await person.press("Rated game")
    await expect(person.page.locator(".bar .subtitle")).to_have_text("Rated game")
    await expect(person.page.locator(".opponent")).to_contain_text("Easy")
    await expect(person.page.get_by_role("button", name="Hint")).to_have_count(0)


async def test_a_game_stopped_in_its_first_round_shows_no_empty_score(site, arrive):
    person = await arrive(site, PHONE)
    seat, _ = await with_a_friend(person, site)
    await seat.do("stop")
    await expect(person.score).to_be_visible()
    await expect(person.score.locator(".scrolls")).to_be_hidden()


async def test_stopping_a_match_against_the_computer_is_a_loss_and_nothing_else(site, arrive):
    person, rules = await arrive(site, PHONE), {"first": "host", "scoring": "penalty", "target": 99}
    seat = await person.join_fixed_game(["human", "easy"], WINNING_DEAL, rules=rules)
    assert (await seat.play_round())["leaders"] == [0]
    await seat.do("next")
    await person.press("Menu")
    await person.press("Stop the match")
    await expect(person.page.get_by_role("dialog")).to_contain_text("counts as a loss")
    await person.press("Stop the match")
    await expect(person.score.get_by_role("heading")).to_have_text("No winner")
    await expect(person.score.locator(".how")).to_have_text("It counts as a loss for you.")
    await expect(person.page.locator(".confetti")).to_have_count(0)


async def test_whoever_stays_wins_when_smart_goes_out_with_a_leavers_hand(site, arrive):
    person = await arrive(site, PHONE)
    seat, friend = await with_a_friend(person, site)
    await friend.do("leave")
    await pass_until_the_end(seat)
    await expect(person.score.get_by_role("heading")).to_have_text("You win!")
    await expect(person.score).to_contain_text("A seat that was left can’t win")
    await expect(person.page.locator(".confetti")).to_have_count(1)
    await expect(person.score).not_to_contain_text("Your rating")


async def test_a_report_names_the_person_that_its_dialog_was_opened_for(site, arrive):
    person = await arrive(site, PHONE)
    code = (await person.open_a_table("Rosa"))[-6:]
    await person.press("List it in the lobby, for anyone to join or watch")
    pest, cousin = [await site.connect(code, await site.guest(name)) for name in ("Pest", "Li")]
    await pest.do("sit")
    await person.press("Block or report Pest")
    await pest.do("leave")
    await cousin.do("sit")
    await person.press("Report their name")
    await expect(person.page.get_by_role("dialog")).to_contain_text("admin has your report")
    query = "SELECT r.name FROM game_report r JOIN game_table t ON t.id = table_id AND code = ?"
    assert site.sql(query, code) == [("Pest",)]
