"""Runs every scene, and copies some of the pictures into the docs."""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.support.browser import launch
from tests.support.screenshots.alone import playing_alone
from tests.support.screenshots.community import clubs, strangers
from tests.support.screenshots.icons import home_screen_icons, link_preview
from tests.support.screenshots.people import company, own_pages, slow_games
from tests.support.screenshots.tables import tour
from tests.support.site import QUICK_STAND_IN, ROOT, Site

IN_THE_DOCS = {
    "table-desktop": "table-desktop",
    "table-phone": "table-phone",
    "room": "room-desktop",
    "review": "review-phone",
    "club": "club-desktop",
    "home-phone": "home-first-screen-phone",
    "television": "table-television-desktop",
    "admin": "admin-overview-desktop",
}


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        async with (
            Site(Path(data), command=QUICK_STAND_IN) as site,
            async_playwright() as playwright,
        ):
            browser = await launch(playwright)
            await home_screen_icons(browser)
            await tour(site, browser, folder)
            await own_pages(site, browser, folder)
            await company(site, browser, folder)
            await playing_alone(site, browser, folder)
            await slow_games(site, browser, folder)
            await clubs(site, browser, folder)
            await strangers(site, browser, folder)
            await link_preview(site, browser)
    for name, taken in IN_THE_DOCS.items():
        shutil.copy(folder / f"{taken}.png", ROOT / f"docs/pictures/{name}.png")
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
