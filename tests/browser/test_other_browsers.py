"""A round in each of the engines that are not Chromium's."""

import asyncio
import json

import pytest

from tests.support import other_browsers
from tests.support.short_rounds import FOR_TWO_IF_THE_HOST_ONLY_DRAWS
from tests.support.waiting import until

# The middle of the first match, once nothing covers it.
MIDDLE = """(() => {
    const element = document.querySelector(%s);
    const box = element?.getBoundingClientRect();
    const place = box && [box.x + box.width / 2, box.y + box.height / 2];
    return place && element.contains(document.elementFromPoint(...place)) ? place : null;
})()"""
# Only the middle of a dialog may scroll, and only up and down.
STRAY_SCROLLBARS = """[...document.querySelectorAll("html, dialog, dialog .scrolls")].filter((e) =>
    (e.scrollWidth > e.clientWidth && getComputedStyle(e).overflowX !== "hidden") ||
    (e.scrollHeight > e.clientHeight && !e.matches(".scrolls"))).map((e) => e.className)"""
NEXT_STEP = """["dialog.score", ".your-turn .held-card.playable", ".your-turn .main[aria-disabled=false]"]
    .find((each) => document.querySelector(each))"""  # noqa: E501


@pytest.mark.parametrize("name", ["firefox", "webkit"])
@pytest.mark.deal(FOR_TWO_IF_THE_HOST_ONLY_DRAWS)
async def test_a_round_is_played(short_site, tmp_path, name):
    site = short_site
    async with getattr(other_browsers, name)(tmp_path) as browser:

        async def press(selector):
            await browser.click(
                *await until(lambda: browser.evaluate(MIDDLE % json.dumps(selector)))
            )

        def version():
            return browser.evaluate("document.querySelector('.table').dataset.version")

        token = await site.guest()
        code = await site.table(token, ["human", "human"], rules={"first": "host"})
        host = await site.connect(code, token)
        await browser.goto(f"{site.url}/t/{code}")
        await until(lambda: browser.evaluate("document.querySelector('.name-form') && true"))
        await browser.evaluate(
            "[document.querySelector('.name-form input').focus(),"
            " document.execCommand('insertText', false, 'Sam'),"
            " document.querySelector('.name-form .button').scrollIntoView()].length"
        )
        await press(".name-form .button")
        await host.until(lambda state: state["seats"][1]["name"] == "Sam")
        await host.do("start")

        async def only_draw():
            while (await host.until(lambda s: s["legal"] or s["results"], 100))["legal"]:
                await host.do("end")

        drawing = asyncio.create_task(only_draw())

        plays = 0
        while (step := await until(lambda: browser.evaluate(NEXT_STEP))) != "dialog.score":
            before = await version()
            await press(step)
            if "playable" in step:
                await press(".cell.target")
                plays += 1

            async def has_moved_on(before=before):
                return await version() != before

            await until(has_moved_on)
        await drawing
        events = [event for frame in host.frames for event in frame.get("events", [])]
        assert sum(event["type"] == "play" for event in events) == plays > 0
        assert await browser.evaluate("document.querySelector('.too-old').offsetHeight") == 0
        assert await browser.evaluate(STRAY_SCROLLBARS) == []
        await press("dialog .close")
        await press(".bar .menu:last-child")
        await until(lambda: browser.evaluate("document.querySelector('.menu-items') && true"))
        assert await browser.evaluate(STRAY_SCROLLBARS) == []
