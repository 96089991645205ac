"""Faces, reactions, and the end of a round."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support import axe
from tests.support.browser import PHONE, USUAL_DEAL
from tests.support.visitor import table_id

pytestmark = pytest.mark.animated

LAST_ROUND_LOSER = "deal 2"
WINNING_DEAL = "deal 0"
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


async def test_people_pick_faces_and_a_reaction_needs_no_reading(site, arrive):
    host, child = await arrive(site, PHONE), await arrive(site, PHONE)
    link = await host.open_a_table("Rosa", "Lion")
    await child.page.goto(link)
    await child.page.get_by_label("Your name").fill("Sam")
    await expect(child.page.get_by_label("Lion")).to_have_count(0)
    await child.choose("Frog")
    await child.press("Take a seat")
    await host.press("Deal to 2 players")
    await expect(child.page.locator(".own-seat img")).to_have_attribute("src", re.compile("frog"))
    await expect(child.page.locator(".opponent img")).to_have_attribute("src", re.compile("lion"))
    await child.press("Thumbs up")
    await expect(host.page.locator(".opponent").get_by_alt_text("Thumbs up")).to_be_visible()


async def test_a_face_that_is_taken_gives_way_at_that_table_alone(site, arrive):
    host, guest = await arrive(site, PHONE), await arrive(site, PHONE)
    await guest.open_a_table("Gran", "Koala")
    link = await host.open_a_table("Rosa", "Koala")
    await guest.page.goto(link)
    await guest.choose("Frog")
    await (await site.connect(link[-6:], await site.guest("Li"))).do("sit", face="frog")
    await expect(guest.page.get_by_label("Panda")).to_be_checked()
    await guest.choose("Lion")
    await guest.press("Take a seat")
    seat = host.page.locator(".seats li", has_text="Gran")
    await expect(seat.locator("img")).to_have_attribute("src", re.compile("lion"))
    await guest.page.goto("/account")
    await expect(guest.page.get_by_label("Koala")).to_be_checked()


async def test_a_player_who_is_out_can_chat_and_is_shown_the_score_once(site, arrive):
    person = await arrive(site, PHONE)
    rules, others = {"scoring": "elimination", "target": 7, "first": "host"}, []

    async def seat_the_others(code):
        for name in ("Sam", "Li", "Omar"):
            others.append(await site.connect(code, await site.guest(name)))
            await others[-1].do("sit")

    out = await person.join_fixed_game(["human"] * 4, USUAL_DEAL, seat_the_others, rules=rules)

    async def only_draw():
        while (await out.until(lambda s: s["legal"] or s["results"]))["legal"]:
            await out.do("end")

    await asyncio.gather(only_draw(), *(other.play_round() for other in others))
    assert (out.state["phase"], out.state["seats"][0]["out"]) == ("scored", True)
    await person.score.get_by_role("button", name="Chat").click()
    await expect(person.page.get_by_role("dialog", name="Chat")).to_be_visible()
    await person.page.keyboard.press("Escape")
    await person.press("Keep watching")
    await expect(person.page.get_by_role("dialog")).to_have_count(0)
    await expect(person.page.get_by_role("button", name="Show the score")).to_have_count(0)


async def test_the_score_sheet_of_six_fits_the_smallest_phone(site, arrive):
    person = await arrive(site, PHONE | {"viewport": {"width": 320, "height": 568}})
    seat = await person.join_fixed_game(
        ["human", *["easy"] * 5], USUAL_DEAL, rules={"scoring": "chips"}
    )
    site.sql(
        "UPDATE game_seat SET name = 'Christopher ' || number WHERE table_id = ?",
        table_id(site, seat.code),
    )
    await person.page.reload()
    await person.press("Score sheet")
    sheet = person.page.locator("dialog .scrolls")
    await expect(sheet).to_contain_text("Christopher 5")
    assert await sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")


async def test_the_score_waits_for_a_player_who_is_out_and_can_be_seen_at_any_time(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"scoring": "elimination", "target": 7, "first": "host"}
    seat = await person.join_fixed_game(
        ["human", "smart", "smart", "smart"], USUAL_DEAL, rules=rules
    )
    await person.press("Score sheet")
    await expect(person.page.get_by_role("dialog").locator("tfoot td")).to_have_text(["0"] * 4)
    await axe.check(person)
    while (await seat.until(lambda s: s["legal"] or s["results"]))["legal"]:
        await seat.do("end")
    await seat.until(lambda state: state["phase"] == "finished")
    assert seat.state["round"] > 1
    await expect(person.score).to_contain_text(re.compile("wins round 1.*You are out of the match"))
    await person.press("Keep watching")
    await expect(person.score).to_contain_text("wins the match")


async def test_the_matchs_winner_is_marked_apart_from_the_rounds_and_no_name_breaks(site, arrive):
    person = await arrive(site, SMALL_PHONE)
    rules = {"scoring": "chips", "rounds": 2, "hand_size": 4}
    seat = await person.join_fixed_game(["human", "easy", "easy"], LAST_ROUND_LOSER, rules=rules)
    site.sql("UPDATE game_seat SET name = 'Christopher' WHERE name = 'Dot'")
    await seat.play_round()
    await seat.do("next")
    state = await seat.play_round()
    await person.page.reload()
    (winner,), (last,) = state["winners"], state["result"]["winners"]
    assert winner != last
    rows = person.score.locator(".hands li")
    await expect(rows.nth(winner)).to_contain_text("won the match")
    await expect(rows.nth(last)).to_contain_text("won the round")
    await expect(person.score.locator("tfoot td").nth(winner).get_by_role("img")).to_be_visible()
    await expect(person.score.locator(".crown")).to_have_count(0)
    whole = "all => all.map((e) => e.offsetHeight < 24 && e.scrollWidth <= e.clientWidth)"
    names = person.score.locator("bdi:visible", has_text="Christopher")
    assert await names.evaluate_all(whole) == [True, True]


async def test_a_win_shows_its_points_and_a_hint_is_not_held_against_it(site, arrive):
    person = await arrive(site, PHONE)
    seat = await person.join_fixed_game(["human", "easy"], WINNING_DEAL, rules={"first": "host"})
    await seat.do("hint")
    await seat.play_round()
    await expect(person.score).to_contain_text("You win!You played your last card.")
    await expect(person.score.locator(".points").first).to_have_text("0 points")
    await expect(person.score).not_to_contain_text(re.compile("help|Check the deal"))
