"""Seats, names and hands stay with their players, as those players see it."""

import re

import pytest
from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import PHONE
from tests.support.player import play_round
from tests.support.short_rounds import FOR_TWO
from tests.support.visitor import Visitor, owner_id


def notices(person):
    return person.page.get_by_label("Notices")


async def claim(person, link, name):
    await person.page.goto(link)
    await person.page.get_by_role("button", name="Are you one of these players").click()
    await person.page.get_by_role("button", name=re.compile(f"I’m .{name}")).click()


@pytest.mark.deal(FOR_TWO)
async def test_a_seat_moves_at_the_rematch_and_its_owner_takes_it_back_with_one_tap(
    short_site, arrive
):
    host, owner, other = [await arrive(short_site, PHONE) for _ in range(3)]
    link = await host.open_a_table("Rosa", "Instant", "The host plays first.")
    await owner.take_a_seat(link, "Sam")
    await host.press("Deal to 2 players")
    await owner.page.goto("/")
    await expect(host.page.locator(".opponent.away")).to_be_visible()
    await expect(host.page.get_by_role("button", name="Let Smart play")).to_have_count(0)

    await claim(other, link, "Sam")
    await host.press("Let them in")
    await expect(other.page.get_by_text("the seat is yours in the rematch")).to_be_visible()
    await expect(other.hand).to_have_count(0)
    await host.play_round()
    await host.press("Rematch")
    await other.press("Join the rematch")
    await expect(other.page.get_by_text("You’re in.")).to_be_visible()

    await owner.page.goto(link)
    await expect(notices(owner)).to_contain_text(re.compile("let in as .Sam"))
    await owner.page.set_viewport_size({"width": 320, "height": 568})
    assert (await notices(owner).bounding_box())["height"] < 120
    await check(owner)
    await owner.press("Take the seat back")
    await expect(owner.page.get_by_text("You’re in.")).to_be_visible()
    await expect(other.page.get_by_text("You no longer have a seat here.")).to_be_visible()


async def test_a_hand_stays_covered_when_the_other_player_moves_off_the_phone(site, arrive):
    shared, own = [await arrive(site, PHONE) for _ in range(2)]
    link = await shared.open_a_table("Rosa", "The host plays first.")
    await shared.share_the_device("Sam")
    await shared.press("Deal to 2 players")
    await shared.cover.get_by_role("button").click()
    rosas = await shared.cards()

    await claim(own, link, "Rosa")
    await shared.press("Let them in")
    await expect(own.hand).to_have_count(7)
    await expect(shared.cover).to_contain_text("Sam")
    assert (await own.cards(), await shared.cards()) == (rosas, [])
    await shared.cover.get_by_role("button").click()
    await expect(shared.hand).to_have_count(7)


async def test_a_shared_phone_that_lost_its_cookie_is_asked_about_its_other_player(site, arrive):
    phone, friend = [await arrive(site, PHONE) for _ in range(2)]
    link = await phone.open_a_table("Rosa")
    await phone.share_the_device("Sam")
    await friend.take_a_seat(link, "Li")
    await phone.page.context.clear_cookies()
    await phone.page.reload()
    await expect(friend.page.locator(".tag", has_text="away")).to_have_count(2)

    await claim(phone, link, "Sam")
    await friend.press("Let them in")
    await expect(notices(phone)).to_contain_text(re.compile("Is .Rosa. playing on this device"))
    await phone.press("Yes")
    await friend.press("Let them in")
    await expect(phone.page.locator(".tag", has_text="here")).to_have_count(2)
    await expect(phone.page.locator(".seats bdi")).to_have_text(["Rosa", "Sam", "Li"])


async def test_a_refused_request_leaves_no_name_behind(site, arrive):
    host, asker = [await arrive(site, PHONE) for _ in range(2)]
    link = await host.open_a_table("Rosa")
    await claim(asker, link, "Rosa")
    await host.press("No")
    await expect(asker.page.get_by_text("The table said no.")).to_be_visible()
    await asker.page.reload()
    await expect(asker.page.get_by_label("Your name")).to_have_value("")


@pytest.mark.parametrize("page", ["Change the rules", "How to play", "Continue on another device"])
async def test_someone_on_a_side_page_of_the_table_is_not_away(site, arrive, page):
    host = await arrive(site, PHONE)
    code = (await host.open_a_table("Rosa"))[-6:]
    friend, marker = [await site.connect(code, await site.guest()) for _ in range(2)]
    for player in (friend, marker):
        await player.do("sit")
    if page == "Continue on another device":
        await host.press("Deal to 3 players")
        await host.press("Menu")
    await host.press(page)
    await expect(host.page.get_by_role("link", name="Back to the table")).to_be_visible()
    # Whoever leaves later is missed later, so by then the host would have been missed too.
    await marker.close()
    told = await friend.until_told("company", lambda frame: 2 not in frame["present"])
    assert told["present"] == [0, 1]


async def test_the_stop_dialog_says_what_will_happen_at_this_table(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"scoring": "chips", "first": "host"}
    await person.page.goto("/")
    code = (await person.open_a_table("Rosa", "Instant"))[-6:]
    cookies = "; ".join(f"{c['name']}={c['value']}" for c in await person.page.context.cookies())
    host = await site.connect(code, headers={"Cookie": cookies}, origin=site.url)
    friend = await site.connect(code, await site.guest("Sam"))
    await friend.do("sit")
    await host.do("configure", rules=rules)
    await host.do("start")
    await friend.until(lambda state: state["round"])

    async def dialog_says(text):
        await person.press("Menu")
        await person.press("Stop the match")
        await expect(person.page.get_by_role("dialog")).to_contain_text(re.compile(text))
        await person.press("Keep playing")

    await dialog_says("ends now, with no winner")
    await play_round(host, friend)
    scores = [seat["score"] for seat in (await host.do("start"))["seats"]]
    await host.do("stop")
    leader = "you" if scores[0] > scores[1] else ".Sam."
    await expect(person.score).to_contain_text(re.compile(f"^No winner.*In the lead: {leader}"))


async def test_someone_banned_in_a_waiting_room_is_told_so(site, arrive):
    admin, host, pest = await Visitor.staff(site), await site.guest(), await arrive(site, PHONE)
    code = await site.table(host, ["human", "human"])
    await pest.take_a_seat(f"/t/{code}", "Pest")
    ban = {"action": "ban", "_selected_action": owner_id(site, code, 1)}
    await admin.post("/admin/accounts/user/", data=ban)
    await expect(pest.page.get_by_text("Download my data")).to_be_visible()
    await expect(pest.page.get_by_text("An admin has banned this account.")).to_be_visible()
    await check(pest)
    async with pest.page.expect_download() as download:
        await pest.press("Download my data")
    assert '"name": "Pest"' in (await (await download.value).path()).read_text()


async def test_the_notice_reaches_lessons_puzzles_and_replays(own_site, arrive):
    admin, (host,) = await Visitor.staff(own_site), await own_site.game(["human", "smart"])
    await host.play_round()
    learner, solver, viewer = [await arrive(own_site, PHONE) for _ in range(3)]
    for person, path in ((learner, "/learn/1"), (solver, "/puzzles")):
        await person.page.goto(path)
        await expect(person.hand.first).to_be_visible()
    await admin.get("/admin/game/sitesettings/")
    await admin.post("/admin/game/sitesettings/1/change/", data={"notice": "Back at five"})
    await viewer.page.goto(f"/t/{host.code}/rounds/1")
    for person in (learner, solver, viewer):
        await expect(notices(person)).to_have_text("Back at five")


async def test_a_busy_review_is_asked_for_again_and_sharing_says_what_it_opens(site, arrive):
    (host,), person = await site.game(["human", "smart"]), await arrive(site, PHONE)
    await host.play_round()
    busy = {"code": "rate_limited", "message": "The computer is busy."}
    await person.page.route("**/review", lambda r: r.fulfill(status=429, json=busy), times=1)
    await person.page.goto(f"/t/{host.code}/rounds/1")
    await person.press("Review")
    await expect(person.page.get_by_text("Yours is coming")).to_be_visible()
    await expect(person.page.locator(".moments")).to_be_attached()
    await person.press("Close")
    await person.press("Share")
    await expect(person.page.get_by_role("dialog")).to_contain_text("every finished round")


async def test_a_player_can_take_over_from_a_host_who_goes_with_no_play_since(site, arrive):
    token, person = await site.guest("Rosa"), await arrive(site, PHONE)
    code = await site.table(token, ["human", "human"], rules={"first": "host"})
    host = await site.connect(code, token)
    await person.take_a_seat(f"/t/{code}", "Sam")
    await host.do("start")
    await person.press("Menu")
    await person.press("Players")
    await host.close()
    await person.press("Take over as host: Sam")
    await expect(person.page.locator(".people li", has_text="Sam")).to_contain_text("you · host")
