"""Pictures whatever page a person has open."""

from tests.support.browser import SCREENS

# As if it had been chosen in another tab.
CHOOSE_DECK = """(deck) => {
    const key = "kings-corner-settings";
    localStorage.setItem(key, JSON.stringify({ deck }));
    dispatchEvent(new StorageEvent("storage", { key }));
}"""
PICTURES_LOADED = """Promise.allSettled([...document.querySelectorAll("img, image")].map((each) =>
    Object.assign(new Image(), { src: each.src ?? each.href.baseVal }).decode()
)).then(() => new Promise((resolve) => setTimeout(resolve, 50)))"""


async def shoot(person, folder, name, full_page=True):
    """At every size, and if there are cards on the page, in both decks."""
    await person.page.evaluate("document.querySelector('#game-alerts')?.remove()")
    has_cards = await person.page.locator(".face").count()
    for deck in ("large", "classic") if has_cards else ("classic",):
        await person.page.evaluate(CHOOSE_DECK, deck)
        for size, viewport in SCREENS.items():
            await person.page.set_viewport_size(viewport)
            await person.page.evaluate(
                "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
            )
            await person.page.evaluate(PICTURES_LOADED)
            path = folder / f"{name}-{size}{'-large-print' * (deck == 'large')}.png"
            await person.page.screenshot(path=path, full_page=full_page, animations="disabled")
