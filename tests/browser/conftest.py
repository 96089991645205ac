import re

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import NO_PIXELS, Person, find_chromium, launch
from tests.support.fixed_luck import fix_the_nonce

# These cost CPU on every page. The shield against a double tap has each click tried several times.
LEFT_OUT_UNLESS_MARKED = {
    "double_taps": """{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(".shielded :is(body, dialog)::after { display: none }");
        document.adoptedStyleSheets.push(sheet);
    }""",
    "service_worker": """if (navigator.serviceWorker)
        navigator.serviceWorker.register = () => new Promise(() => {})""",
    "sound": "window.AudioContext = class { resume() {} }",
}
FEWER_PROCESSES = "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"


@pytest.fixture(scope="session")
async def playwright():
    if not find_chromium():
        pytest.skip("Chromium is missing: install the chromium package, or name it in CHROMIUM")
    async with async_playwright() as started:
        yield started


@pytest.fixture(scope="session")
async def browser(playwright):
    return await launch(playwright, NO_PIXELS, *FEWER_PROCESSES, whole=False)


@pytest.fixture
async def arrive(browser, request):
    """Opens a browser with its own cookies. A script error or a CSP report fails the test."""
    people = []
    # Drawing is most of a browser's work, so it draws few frames and pixels unless that matters.
    cheap = {"reduced_motion": "reduce", "device_scale_factor": 0.25}
    is_marked = request.node.get_closest_marker
    usual = {} if is_marked("animated") else cheap

    async def arrive(site, device, **options):
        people.append(await Person.arrive(browser, site, **usual | device | options))
        context = people[-1].page.context
        await fix_the_nonce(context, len(people))
        for mark, script in LEFT_OUT_UNLESS_MARKED.items():
            if not is_marked(mark):
                await context.add_init_script(script)
        return people[-1]

    yield arrive
    for person in people:
        await person.page.context.close()
    # Tests cause refused requests and lost connections on purpose, but never a missing file.
    on_purpose = re.compile(r"WebSocket connection to|Failed to load resource(?!.*404.*/static/)")
    assert [c for person in people for c in person.complaints if not on_purpose.match(c)] == []
