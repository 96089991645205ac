"""A club's first evening, and two strangers meeting."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import DESKTOP, PHONE
from tests.support.player import play_round
from tests.support.site import Site
from tests.support.visitor import Visitor

AT_A_TABLE = re.compile(r"/t/\w{6}$")


@pytest.fixture(scope="module")
async def site(tmp_path_factory):
    """Of its own, so that no other test's people are in its lobby."""
    async with Site(tmp_path_factory.mktemp("clubs")) as site:
        yield site
        assert site.take_log() == ""


async def seat_of(person):
    await expect(person.hand.first).to_be_visible()
    return await person.socket(person.page.url[-6:])


async def confirm(person, label, yes):
    await person.page.get_by_text(label, exact=True).first.click()
    await person.page.locator(".confirmed[open]").get_by_role("button", name=yes).click()


async def test_a_clubs_first_evening(site, arrive):
    rosa = await arrive(site, DESKTOP, reduced_motion="reduce")
    sam = await arrive(site, PHONE, reduced_motion="reduce")
    await rosa.page.goto("/play/friends")
    await rosa.press("Start a club")
    await rosa.fill(club_name="Sunday cards", name="Rosa")
    await rosa.press("Start the club")
    link = await rosa.page.get_by_label("The link", exact=True).input_value()
    await sam.page.goto(link)
    await check(sam)
    await sam.fill(name="Sam")
    await sam.press("Join the club")
    await expect(rosa.page.locator(".members .here")).to_have_text(
        [re.compile("Rosa"), re.compile("Sam")]
    )

    await rosa.page.get_by_label("Your message").fill("Half typed")
    await sam.say("<i>Ready?</i>")
    await expect(rosa.page.get_by_role("log")).to_contain_text("<i>Ready?</i>")
    await expect(rosa.page.get_by_label("Your message")).to_have_value("Half typed")
    await rosa.press("New game")
    await sam.page.get_by_role("link", name="Join").click()
    await sam.press("Take a seat")
    await expect(rosa.page.locator(".seats")).to_contain_text("Sam")
    await rosa.page.get_by_role("button", name=re.compile("^Deal")).click()
    await play_round(await seat_of(rosa), await seat_of(sam))
    for person in (rosa, sam):
        await person.press("The club")
    await expect(sam.page.locator(".club-standings li")).to_have_count(2)
    await rosa.press("Plan a game night")
    await check(rosa)
    await rosa.press("Save")
    await rosa.press("Add a call link")
    await rosa.fill(call_link="Join us at meet.example.com/sunday!")
    await rosa.press("Save")
    await expect(sam.page.get_by_text("Next game night")).to_be_visible()
    await check(sam)

    await rosa.press("Deal in everyone who is here")
    for person in (sam, rosa):
        await expect(person.page).to_have_url(AT_A_TABLE)
        call = person.page.get_by_role("link", name="Join the call meet.example.com")
        await expect(call).to_have_attribute("href", "https://meet.example.com/sunday")
    for person in (sam, rosa):
        await person.press("Back to the club")

    await rosa.press("New tournament")
    await rosa.fill(event_rounds="2")
    await check(rosa)
    await rosa.press("Open it for joining")
    await rosa.press("Join the tournament")
    await sam.page.get_by_role("link", name="Open to join").click()
    await sam.press("Join the tournament")
    code = sam.page.url.rpartition("/")[2]
    television = await arrive(site, DESKTOP)
    await television.page.goto(f"/tournaments/{code}/tv")
    others = [await Visitor.guest(site, name) for name in ("Li", "Omar")]
    for other in others:
        await other.post(f"/tournaments/{code}")
    await rosa.page.get_by_role("button", name=re.compile("^Start")).click()
    await expect(sam.page).to_have_url(AT_A_TABLE)
    first = sam.page.url
    sockets = [await other.connect(first[-6:]) for other in others]
    await play_round(await seat_of(rosa), await seat_of(sam), *sockets)
    await expect(television.page.locator(".places strong").first).to_have_text(
        re.compile("120|100")
    )

    await expect(sam.page).not_to_have_url(first, timeout=30_000)
    await expect(sam.hand.first).to_be_visible()
    await expect(rosa.page).to_have_url(sam.page.url)
    await rosa.press("Menu")
    # By its address, since Smart may have gone out for the others, and the score cover the menu.
    standings = rosa.page.locator(".menu-items a", has_text="Standings")
    await rosa.page.goto(await standings.get_attribute("href"))
    await confirm(rosa, "End the tournament", "End it")
    await sam.press("Standings")
    for person in (sam, television):
        await expect(person.page.locator(".podium li").first).to_be_visible()
        await check(person)


async def test_two_strangers_meet_and_one_reports_the_other(site, arrive):
    await site.hang_up()
    rosa, sam = [await arrive(site, device, reduced_motion="reduce") for device in (PHONE, DESKTOP)]
    for person, name in ((rosa, "Rosa"), (sam, "Sam")):
        await person.page.goto("/")
        await person.press("play someone now")
        if person is sam:
            await expect(sam.page.get_by_text("1 person is waiting")).to_be_visible()
            await check(sam)
        await person.fill(name=name)
        await person.press("Play someone now")
        await expect(person.page).to_have_url(AT_A_TABLE)
    seats = [await seat_of(rosa), await seat_of(sam)]
    assert seats[0].code == seats[1].code

    await rosa.page.locator(".chat-button").click()
    await rosa.press("Hello!")
    await expect(rosa.page.get_by_label("Your message")).to_have_count(0)
    await expect(sam.page.get_by_text("Hello!").first).to_be_visible()
    await rosa.page.keyboard.press("Escape")
    await play_round(*seats)
    await expect(sam.score).to_contain_text("Your rating")
    await rosa.press("Players")
    await rosa.page.get_by_text("Block or report", exact=True).click()
    await check(rosa)
    await rosa.press("Report their name")
    await expect(rosa.page.get_by_text("has your report")).to_be_visible()

    await sam.press("Play someone now")
    await rosa.page.goto("/lobby")
    await rosa.press("Play someone now")
    await asyncio.gather(
        *(
            expect(each.page.get_by_text("Looking for someone")).to_be_visible()
            for each in (rosa, sam)
        )
    )
    await rosa.press("Play the computer instead")
    await expect(rosa.hand.first).to_be_visible()


async def test_a_host_lists_a_table_and_reports_someone_in_its_waiting_room(site, arrive):
    host, stranger = await arrive(site, PHONE), await Visitor.guest(site, "Rude")
    code = (await host.open_a_table("Rosa"))[-6:]
    await host.page.get_by_text("List it in the lobby").click()
    await expect(host.page.get_by_text("open to strangers")).to_be_visible()
    assert code in (await stranger.get("/lobby")).text
    await (await stranger.connect(code)).do("sit")
    await host.page.get_by_label("Block or report").click()
    await host.press("Report their name")
    await expect(host.page.get_by_text("has your report")).to_be_visible()
    assert code not in (await stranger.get("/lobby")).text


async def test_a_quick_games_room_has_a_flag_and_whoever_stays_can_take_the_win(site, arrive):
    await site.hang_up()
    rosa, stranger = await arrive(site, PHONE), await Visitor.guest(site, "Rude")
    await rosa.page.goto("/lobby")
    await rosa.fill(name="Rosa")
    await rosa.press("Play someone now")
    await expect(rosa.page.get_by_text("Looking for someone")).to_be_visible()
    code = (await stranger.post("/api/lobby/quick", json={})).json()["code"]
    other = await stranger.connect(code)
    await expect(rosa.page.get_by_label("Block or report Rude")).to_be_visible()
    await expect(rosa.hand.first).to_be_visible()
    await other.do("leave")
    await rosa.press("Menu")
    await expect(rosa.page.get_by_role("button", name="Leave the game")).to_have_count(0)
    await rosa.press("Stop the match")
    await expect(rosa.page.get_by_role("dialog")).to_contain_text("so you win. Play a turn first")
    await rosa.press("Stop the match")
    await expect(rosa.score.get_by_role("heading")).to_have_text("You win!")
    await expect(rosa.score).to_contain_text("The others have left the game.")
