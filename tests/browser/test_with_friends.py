import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, make_admin
from tests.support.short_rounds import FOR_THREE


async def reloads_to_the_same(person):
    before = await person.sees()
    await person.page.reload()
    assert await person.sees() == before


@pytest.mark.deal(FOR_THREE)
async def test_two_people_and_a_computer_play_a_round_while_an_admin_watches(short_site, arrive):
    host, friend, admin = [await arrive(short_site, device) for device in (DESKTOP, PHONE, DESKTOP)]
    link = await host.open_a_table("Rosa", "Instant", "The host plays first.")
    await friend.take_a_seat(link, "<b>ليلى</b> 🎉")
    await host.add_a_computer("easy")
    await expect(friend.page.get_by_text("3 free seats")).to_be_visible()
    await reloads_to_the_same(friend)
    await host.press("Deal to 3 players")
    await expect(host.page.locator(".opponent .name")).to_have_text(["<b>ليلى</b> 🎉", "Pip"])

    make_admin(short_site, "watcher")
    await admin.sign_in_as_admin("watcher")
    await admin.page.get_by_role("link", name="All games", exact=True).click()
    await admin.page.get_by_role("row", name=link[-6:]).get_by_text("Watch live").click()
    await expect(admin.page.get_by_text("You are watching.")).to_be_visible()
    await expect(admin.page.locator(".card-layer > .card")).to_have_count(4)

    await host.end_turn.click()
    await expect(friend.banner).to_have_text("Your turn")
    await reloads_to_the_same(friend)
    await asyncio.gather(host.play_round(), friend.play_round())
    points = await host.score.locator(".points").all_text_contents()
    for viewer in (friend, admin):
        await expect(viewer.score.locator(".points")).to_have_text(points)

    await host.press("Rematch")
    await expect(friend.page.get_by_role("button", name="Join the rematch")).to_be_visible()
    await expect(friend.page.locator(".opponent.away")).to_have_count(1)  # The host has moved on.
    await reloads_to_the_same(friend)
    await friend.press("Join the rematch")
    await host.press("Deal to 3 players")
    await expect(friend.hand).to_have_count(7)


async def test_a_refused_name_is_explained_and_kept(site, arrive):
    code = await site.table(await site.guest("Rosa"), ["human", "human"])
    friend = await arrive(site, PHONE)
    await friend.page.goto("/")
    await friend.press("Play with friends")
    await friend.page.get_by_label("Have a table code?").fill(f" {code[:3]}-{code[3:]}".lower())
    await friend.press("Join")
    name = friend.page.get_by_label("Your name")
    for typed, reason in (("   ", "Type a name"), ("x" * 25, "at most 24")):
        await name.fill(typed)
        await friend.press("Take a seat")
        await expect(friend.page.get_by_role("alert")).to_contain_text(reason)
        await expect(name).to_have_value(typed)
    await name.fill("rosa")
    await friend.press("Take a seat")
    await expect(friend.page.locator(".seats bdi")).to_have_text(["Rosa", "rosa 2"])


async def test_leaving_asks_first_and_hands_the_seat_to_the_computer(site, arrive):
    token = await site.guest("Rosa")
    code = await site.table(token, ["human", "human"], rules={"first": "host"})
    friend = await arrive(site, PHONE)
    await friend.take_a_seat(f"/t/{code}", "Sam")
    host = await site.connect(code, token)
    await host.do("start")
    for button in ("Menu", "Leave the game", "Leave"):
        await friend.press(button)
    await expect(friend.page).to_have_url(f"{site.url}/")
    assert (await host.until(lambda s: s["seats"][1]["kind"] == "smart"))["phase"] == "playing"
