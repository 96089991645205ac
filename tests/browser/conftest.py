import re

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import Person, find_chromium, launch


@pytest.fixture(scope="session")
async def browser():
    if not find_chromium():
        pytest.skip("Chromium is missing: install the chromium package, or name it in CHROMIUM")
    async with async_playwright() as playwright:
        yield await launch(playwright)


@pytest.fixture
async def arrive(browser):
    """Opens a browser with its own cookies. A script error or a CSP report fails the test."""
    people = []

    async def arrive(site, device, **options):
        people.append(await Person.arrive(browser, site, **device, **options))
        return people[-1]

    yield arrive
    for person in people:
        await person.page.context.close()
    # Tests cause refused requests and lost connections on purpose, but never a missing file.
    on_purpose = re.compile(r"WebSocket connection to|Failed to load resource(?!.*404.*/static/)")
    assert [c for person in people for c in person.complaints if not on_purpose.match(c)] == []
