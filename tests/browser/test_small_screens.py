"""No control is clipped or lies on another, on any screen, at 320 px in each language."""

from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import resolve
from playwright.async_api import TimeoutError as PlaywrightTimeout

from tests.server.test_permissions import PAGES, gather_people, places, rows
from tests.support.browser import SCREENS
from tests.support.visitor import Visitor

FAULTS = (Path(__file__).parents[1] / "support/clipping.js").read_text().strip()
# One script does it all, since a page's first locator costs half as much as loading the page.
FAULTS_ONCE_SETTLED = f"""async () => {{
  const pause = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));
  while (!document.querySelector("h1")) await pause();
  for (const section of document.querySelectorAll("details:not(.games *)")) section.open = true;
  await document.fonts.ready;
  await pause();
  return ({FAULTS})();
}}"""
HAS_A_TABLES_BAR = "!!document.querySelector('#app .bar')"
SMALL = {"viewport": SCREENS["small"], "has_touch": True}


@pytest.fixture(scope="module")
async def screens(shared_site):
    """Every address of the table of permissions that gives a page, with who sees it."""
    people = await gather_people(shared_site)
    at, found = vars(await places(shared_site, people)), []
    people["stranger"] = Visitor(shared_site)
    paths = dict.fromkeys(row[1].format(**at) for row in rows(PAGES))
    # With no saved game, the last of these only leads to `/offline/home`.
    left_out = ("/api/", "/admin/", "/offline/play")
    for path in (each for each in paths if not each.startswith(left_out)):
        # One page for each view, but a table's has a screen for each phase and kind.
        view = resolve(path.partition("?")[0]).func
        page = await people["host"].get(path)
        if "text/html" in page.headers.get("content-type", "") and page.status_code == 200:
            found.append((view, path))
    paths = [*dict(reversed(found)).values(), "/nowhere"]
    tables = [f"/t/{at[name]}" for name in ("room", "listed", "code", "ended", "daily")]
    for_a_stranger = ["/", "/register", "/sign-in", tables[0], tables[2], f"/c/{at['club']}"]
    yield [
        (people["host"], list(dict.fromkeys(paths + tables))),
        (people["seat"], ["/", "/account", tables[0], f"/c/{at['club']}"]),
        (people["stranger"], for_a_stranger),
    ]
    await shared_site.hang_up()


async def faults_of(page):
    return await page.evaluate(FAULTS_ONCE_SETTLED)


async def faults_in_dialogs(page):
    """Those that the bar's buttons open, and those that each of the menu's buttons does."""
    found, dialog = [], page.locator("dialog")

    async def look_into(*buttons):
        while await dialog.count():
            await page.evaluate("document.querySelectorAll('dialog').forEach((e) => e.close())")
        for button in buttons:
            await button.dispatch_event("click")
        # Some are loaded when they are first opened, and a few buttons open none.
        with suppress(PlaywrightTimeout):
            await dialog.last.wait_for(timeout=1500)
        found.extend(await faults_of(page))

    for button in await page.locator(".bar button:not(.reactions *)").all():
        await look_into(button)
    if await (menu := page.locator(".bar button.menu:not(.chat-button)").last).count():
        await look_into(menu)
        for item in await page.locator("dialog .menu-items > button").all():
            await look_into(menu, item)
    return found


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
async def test_every_screen_fits(shared_site, screens, arrive, language):
    found, has_seen_dialogs = set(), False
    for visitor, paths in screens:
        page = (await arrive(shared_site, SMALL, locale=language)).page
        cookies = visitor.cookies | {"kings_corner_language": language}
        await page.context.add_cookies(
            [
                {"name": name, "value": value, "url": shared_site.url}
                for name, value in cookies.items()
            ]
        )
        for path in paths:
            await page.goto(path)
            faults = await faults_of(page)
            if "/daily" not in path and await page.evaluate(HAS_A_TABLES_BAR):
                faults += await faults_in_dialogs(page)
                has_seen_dialogs = True
            found |= {f"{fault} ({path})" for fault in faults}
    assert not found, "\n".join(sorted(found))
    assert has_seen_dialogs


async def test_each_kind_of_fault_is_found(site, arrive):
    page = (await arrive(site, SMALL)).page
    await page.set_content("""
        <h1>Faults</h1>
        <div style="overflow: hidden; width: 50px"><button style="width: 90px">A</button></div>
        <button style="width: 30px; white-space: nowrap">Too many words</button><br>
        <select style="width: 60px"><option>Mis cartas</option></select><br>
        <button>B</button><button style="margin-left: -12px">C</button>
    """)
    expected = ["cut off: A", "words cut: Too many words", "words cut: Mis cartas", "B overlaps C"]
    assert await faults_of(page) == expected
