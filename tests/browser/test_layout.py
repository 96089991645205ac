# ruff: noqa: E501
from contextlib import suppress

import pytest
from playwright.async_api import expect

from tests.support.browser import SCREENS
from tests.support.poses import CROWDED, pose
from tests.support.waiting import until

pytestmark = pytest.mark.animated

ONE_CARD = "hands: 6H / 2C; N: 7S; stock: 3D"

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (e) => e.dataset.card ?? e.ariaLabel ?? e.textContent;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const page = document.documentElement;
  const faults = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["scrolls"] : [];
  const parts = all(".cell, .held-card, .opponent, .banner, .dock .button, .bar a, .bar button");
  for (const element of [...parts, ...all(".card")]) {
    const { left, top, right, bottom } = box(element);
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 0.5) faults.push(`cut off: ${name(element)}`);
  }
  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      if (overlap(box(one), box(other))) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }
  for (const element of all("button, a")) {
    if (Math.min(box(element).width, box(element).height) < 24) faults.push(`small: ${name(element)}`);
  }
  for (const element of all(".dock .button, .banner, .opponent .detail")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`spills: ${name(element)}`);
  }
  for (const card of all(".card:not(.in-hand)")) {
    // A turned card's corners may reach a little way into the margin of the next cell.
    const { x, y, width, height } = box(card);
    const body = new DOMRect(x + width * 0.12, y + height * 0.04, width * 0.76, height * 0.92);
    if (all(".cell").filter((cell) => overlap(box(cell), body)).length !== 1) faults.push(`astray: ${name(card)}`);
  }
  return faults;
}"""


async def faults(person, expected, ignoring=()):
    """The cards are placed a moment after the regions, so look until it is right or too late."""
    found = None

    async def is_right():
        nonlocal found
        found = [
            each for each in await person.page.evaluate(FAULTS) if not each.startswith(ignoring)
        ]
        return found == expected

    with suppress(TimeoutError):
        await until(is_right, seconds=5)
    return found


@pytest.mark.parametrize("position", [CROWDED, ONE_CARD], ids=["crowded", "one card"])
@pytest.mark.parametrize("screen", SCREENS)
async def test_nothing_scrolls_or_is_cut_off_and_every_card_can_be_chosen(
    site, arrive, screen, position
):
    person = await arrive(
        site, {"viewport": SCREENS[screen], "has_touch": True}, reduced_motion="reduce"
    )
    await pose(person, position, scoring="chips", must_play="cards")
    assert await faults(person, expected=[]) == []
    for card in await person.cards():
        # By the picture, not the button: the rank is where a player aims.
        rank = await person.page.locator(f'.card[data-card="{card}"] text').bounding_box()
        await person.page.touchscreen.tap(
            rank["x"] + rank["width"] / 2, rank["y"] + rank["height"] / 2
        )
        await expect(person.page.locator(".card.selected")).to_have_attribute("data-card", card)


async def test_with_text_at_twice_the_size_the_table_scrolls_and_can_be_played(site, arrive):
    person = await arrive(site, {"viewport": SCREENS["phone"]})
    await pose(person, CROWDED, scoring="chips")
    await person.page.locator("html").evaluate("html => html.style.fontSize = '200%'")
    assert await faults(person, ["scrolls"], ignoring="cut off") == ["scrolls"]
    assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await person.press("ace of hearts")
    await expect(person.targets).to_have_count(2)
