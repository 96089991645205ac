"""Three languages at one table."""

from playwright.async_api import expect

from tests.support.browser import PHONE, USUAL_DEAL
from tests.support.player import play_round
from tests.support.translations import said


async def test_a_spanish_a_french_and_a_german_browser_play_a_round(site, arrive):
    people = {
        code: await arrive(
            site,
            PHONE,
            locale=locale,
            extra_http_headers={"Accept-Language": locale},
            reduced_motion="reduce",
        )
        for code, locale in (("es", "es-MX"), ("fr", "fr-FR"), ("de", "de-AT"))
    }
    es, fr, de = people.values()

    async def sit_down(table):
        for code in ("fr", "de"):
            await people[code].page.goto(f"/t/{table}")
            await people[code].page.get_by_label(said(code, "Your name")).fill(code.upper())
            await people[code].press(said(code, "Take a seat"))
            await expect(people[code].page.locator(".seats li:not(.free)")).to_have_count(
                2 + (code == "de")
            )

    host = await es.join_fixed_game(["human"] * 3, USUAL_DEAL, sit_down, rules={"first": "host"})
    await expect(es.banner).to_contain_text(said("es", "Your turn"))
    await de.page.locator(".chat-button").click()
    await de.press(said("de", "Good game"))
    await de.page.keyboard.press("Escape")
    await expect(fr.page.get_by_text(said("fr", "Good game")).first).to_be_visible()
    for code, person in people.items():
        await expect(person.banner).to_contain_text(said(code, "Your turn"))
        await person.make_a_play(person.by_touch)
        await person.changing_the_table(person.page.locator(".dock .main").click())

    await play_round(host, await fr.socket(host.code), await de.socket(host.code))
    for code, person in people.items():
        await expect(
            person.score.get_by_role("button", name=said(code, "Rematch"), exact=True)
        ).to_be_visible()


async def test_the_language_and_the_cards_letters_are_changed_at_the_table(site, arrive):
    person = await arrive(site, PHONE, reduced_motion="reduce")
    await person.join_fixed_game(["human", "smart", "easy"], USUAL_DEAL, rules={"first": "host"})
    jack = person.page.locator('.card-layer [data-card="JS"] text')
    for button in ("Menu", "Settings", "Deutsch"):
        await person.press(button)
    await expect(jack).to_have_text("B")
    await person.page.locator("button.menu").last.click()
    await person.press(said("de", "Settings"))
    await person.choose(said("de", "Show the English letters on the cards: A, K, Q and J"))
    await expect(jack).to_have_text("J")
    await person.page.goto("/")
    await person.press("English")
    await expect(person.page.get_by_text("Play with friends")).to_be_visible()
