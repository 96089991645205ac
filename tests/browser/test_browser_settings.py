"""The table under the settings, and in the older browsers, that people really have."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_layout import faults
from tests.support.browser import DESKTOP, PHONE, SCREENS, USUAL_DEAL
from tests.support.poses import CROWDED, pose
from tests.support.site import ROOT, Site, patched

pytestmark = pytest.mark.animated

# As Chrome's does: each text node, now and later, gives way to two elements.
TRANSLATOR = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
        while (walker.nextNode()) found.push(walker.currentNode);
        for (const node of found) {
            if (!node.data.trim() || node.parentElement.closest("font, svg, script")) continue;
            const outer = document.createElement("font");
            outer.appendChild(document.createElement("font")).textContent = node.data;
            node.replaceWith(outer);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""
WITHOUT_ES2023 = "for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with']) delete Array.prototype[name]"  # noqa: E501
SAFARIS_WAKE_LOCK = """
    let isTap = false;
    addEventListener("pointerup", () => { isTap = true; setTimeout(() => (isTap = false)); }, true);
    navigator.wakeLock.request = async () => {
        if (!isTap) throw new DOMException("", "NotAllowedError");
        window.locks = (window.locks ?? 0) + 1;
        return Object.assign(new EventTarget(), { release() {} });
    };"""
SEATS = ["human", "smart", "easy"]


async def test_a_translated_page_says_what_an_untranslated_one_does(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL, rules={"scoring": "penalty"})
    plain = await person.page.context.new_page()
    await plain.goto(person.page.url)
    await person.page.evaluate(TRANSLATOR)
    while seat.state["phase"] == "playing":
        state = await seat.until(lambda state: state["legal"] or state["phase"] != "playing")
        for page in (plain, person.page):
            await expect(page.locator(".table")).to_have_attribute(
                "data-version", str(state["version"])
            )
        for part in (".board", ".opponents", ".dock"):
            await expect(person.page.locator(part)).to_have_text(
                await plain.locator(part).text_content()
            )
        if state["legal"]:
            await seat.do(state["legal"][0])
    assert await person.page.locator(".banner font").count()


@pytest.mark.parametrize(("key", "code"), [("у", "KeyE"), ("e", "KeyD")], ids=["Russian", "Dvorak"])
async def test_the_e_key_ends_the_turn_on_any_layout(site, arrive, key, code):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(["human", "easy"], USUAL_DEAL, rules={"first": "host"})
    await person.wait_for_turn()
    devtools = await person.page.context.new_cdp_session(person.page)
    await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    await seat.until(lambda state: len(state["hand"]) == 8)


async def test_in_high_contrast_a_destination_the_turn_and_the_main_button_have_outlines(
    site, arrive
):
    person = await arrive(site, DESKTOP, forced_colors="active")
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    await person.press("king of spades")
    await expect(person.targets.first.locator(".place")).to_have_css("outline-width", "5px")
    await expect(person.banner).to_have_css("outline-style", "solid")
    await expect(person.end_turn).to_have_css("border-top-width", "3px")
    await expect(person.page.locator(".card.selected .face")).not_to_have_css("box-shadow", "none")


@pytest.mark.parametrize("screen", [{"width": 1180, "height": 820}, SCREENS["desktop"]], ids=str)
async def test_with_a_default_font_of_32_px_nothing_is_out_of_reach(site, arrive, screen):
    person = await arrive(site, {"viewport": screen}, reduced_motion="reduce")
    devtools = await person.page.context.new_cdp_session(person.page)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    await pose(person, CROWDED, scoring="chips")
    assert await faults(person, expected=[]) == []


async def test_a_sideways_iphones_notch_and_home_indicator_cover_nothing(site, arrive):
    person = await arrive(
        site, {"viewport": {"width": 844, "height": 390}}, reduced_motion="reduce"
    )
    devtools = await person.page.context.new_cdp_session(person.page)
    insets = {"left": 47, "right": 47, "bottom": 21}
    await devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    outside = """(all) => all.map((e) => e.getBoundingClientRect()).filter(({ left, right, bottom, width }) =>
        width && (left < 47 || right > 797 || (document.querySelector(".table") && bottom > 369.5))).length"""  # noqa: E501
    parts = person.page.locator(
        "main :is(h1, p, button:not(.close), a), .masthead a, .site-bar nav a"
    )
    await person.page.goto("/rules")
    assert await parts.evaluate_all(outside) == 0
    await pose(person, CROWDED)
    await faults(person, expected=[])
    assert await parts.evaluate_all(outside) == 0


async def test_a_browser_like_ios_15s_plays_and_an_older_one_is_told(site, arrive):
    person = await arrive(site, PHONE)
    await person.page.add_init_script(WITHOUT_ES2023)
    seat = await person.join_fixed_game(SEATS, USUAL_DEAL, rules={"jokers": True})
    await person.press("Sort")
    await seat.play_round()
    await expect(person.score).to_be_visible()
    too_old = person.page.get_by_text("This browser is too old")
    await expect(too_old).to_be_hidden()
    await person.page.add_init_script("delete window.HTMLDialogElement")
    await person.page.goto("/")
    await expect(too_old).to_be_visible()


def test_the_style_sheets_use_nothing_that_ios_15_lacks():
    built = [file.read_text() for file in (ROOT / "frontend/dist/assets").glob("*.css")]
    newer = r"\dcq[whibm]|[{;}]&|@media[^{]*[<>]|color-mix|subgrid"
    assert len(built) >= 3
    assert [found for css in built for found in re.findall(newer, css)] == []


async def test_the_screen_is_kept_awake_where_that_takes_a_tap(site, arrive):
    person = await arrive(site, PHONE)
    await person.page.add_init_script(SAFARIS_WAKE_LOCK)
    await person.join_fixed_game(SEATS, USUAL_DEAL)
    for _ in range(2):
        await person.hand.first.tap()
    assert await person.page.evaluate("window.locks") == 1


async def test_an_open_table_moves_to_a_new_release_once_that_interrupts_nothing(tmp_path, arrive):
    build = tmp_path / "build"
    build.write_text("old")
    named = f"from game.common import build; build.build_id = lambda: open({str(build)!r}).read()"
    async with Site(tmp_path, command=patched(named)) as site:
        person = await arrive(site, DESKTOP)
        await person.page.clock.install()
        await person.join_fixed_game(SEATS, USUAL_DEAL)
        await person.wait_for_turn()
        before, root = await person.cards(), person.page.locator("html")
        await person.press("king of spades")
        build.write_text("new")
        site.kill()
        await expect(person.page.locator(".connection")).to_be_attached()
        await site.start()
        await expect(person.page.locator(".connection")).to_be_hidden()
        await person.page.clock.run_for(4000)
        await expect(root).to_have_attribute("data-build", "old")
        await person.page.keyboard.press("Escape")
        await expect(root).to_have_attribute("data-build", "new")
        await expect(person.hand).to_have_count(len(before))
