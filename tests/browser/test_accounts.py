from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import DESKTOP, PASSWORD, PHONE, make_admin


async def test_a_guest_registers_and_signs_in_on_a_device_with_games_of_its_own(site, arrive):
    phone, laptop = await arrive(site, PHONE), await arrive(site, DESKTOP)
    await (await phone.deal_fixed_game(["human", "easy"], "fixed")).play_round()
    await phone.join_fixed_game(["human", "smart"], "fixed", rules={"first": "host"})
    hand = await phone.cards()
    await phone.page.goto("/")
    for link in ("Profile", "Account", "Make an account"):
        await check(phone)
        await phone.press(link)
    await phone.fill(username="Rosa.Lee", password1=PASSWORD, password2=PASSWORD)
    await phone.press("Make my account")
    await expect(phone.page.get_by_role("link", name="With Rusty")).to_be_visible()

    await laptop.play_the_computer("Easy")
    await laptop.page.goto("/sign-in")
    await laptop.fill(username=" rosa.LEE", password=PASSWORD)
    await check(laptop)
    await laptop.choose("Yes. Bring the games into my account.")
    await laptop.press("Sign in")
    await expect(laptop.page.locator(".game-rows li")).to_have_count(2)
    await laptop.page.get_by_role("link", name="With Rusty").click()
    await expect(laptop.hand).to_have_count(7)
    assert await laptop.cards() == hand

    await phone.page.reload()
    game = phone.page.locator(".game-rows li", has_text="With Pip")
    await game.locator("summary").click()
    await game.get_by_role("button", name="Clear it").click()
    await expect(phone.page.locator(".game-rows li")).to_have_count(1)
    for link, text in (("History", "With Pip"), ("Profile", "The ladder")):
        await phone.press(link)
        await expect(phone.page.get_by_text(text).first).to_be_visible()
        await check(phone)


async def test_the_admins_live_view(own_site, arrive):
    admin, player = await arrive(own_site, DESKTOP), await arrive(own_site, PHONE)
    make_admin(own_site, "admin")
    await admin.sign_in_as_admin("admin")
    figures = admin.page.locator(".counts dd")
    await expect(figures).to_have_text(["0", "0", "0", "0"])
    seat = await player.join_fixed_game(["human", "smart"], "fixed", rules={"first": "host"})
    await expect(figures).to_have_text(["1", "1", "0", "0"])

    await admin.press(seat.code)
    await admin.page.get_by_text("Watch with all hands").click()
    warning = player.page.get_by_text("An admin is watching, and can see every hand.")
    await expect(warning).to_be_visible()
    rosas_cards = admin.page.locator(".open-hands li").first.locator(".face")
    await expect(rosas_cards).to_have_count(7)
    await player.end_turn.click()
    await expect(rosas_cards).to_have_count(8)
    await check(admin)

    await admin.page.goto("/admin/game/sitesettings/")
    await expect(warning).to_be_hidden()
    await admin.page.get_by_label("Notice").fill("Dinner is <b>ready</b>")
    await admin.press("Save and continue editing")
    await expect(player.page.locator(".alert")).to_have_text("Dinner is <b>ready</b>")

    await admin.page.goto("/admin/accounts/user/?q=Rosa")
    await admin.page.locator(".action-select").check()
    await admin.page.get_by_label("Action:").select_option("ban")
    await admin.press("Go")
    await expect(player.page.get_by_text("An admin has banned this account.")).to_be_visible()
    assert own_site.take_log() == ""
