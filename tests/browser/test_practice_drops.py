"""Lessons and puzzles, which the server does not store, across a dropped connection."""

import re

from playwright.async_api import expect

from game.engine import notation
from game.practice.puzzles import PUZZLES
from tests.support.browser import PHONE, way_out
from tests.support.line import Line


class Sockets:
    """Stands between a page and its sockets, to lose frames and to drop the connection."""

    def __init__(self):
        self.opened = 0
        self.plays_relayed = 0
        self.losing = False

    async def watch(self, page):
        await page.route_web_socket(re.compile("/ws/"), self._relay)

    def _relay(self, page_side):
        self.opened += 1
        self.losing = False
        server = page_side.connect_to_server()

        def forward(text):
            if not self.losing:
                self.plays_relayed += '"play"' in text
                server.send(text)

        page_side.on_message(forward)
        self._page_side = page_side

    async def drop(self, person):
        """Returns once the page is back on a new socket."""
        opened = self.opened
        await self._page_side.close(code=4503)
        while self.opened == opened:
            await person.page.wait_for_timeout(20)
        await expect(person.page.get_by_text("Reconnecting…")).to_be_hidden()


async def at_practice(site, arrive, path):
    person, sockets = await arrive(site, PHONE), Sockets()
    await sockets.watch(person.page)
    await person.page.goto(path)
    await expect(person.hand.first).to_be_visible()
    return person, sockets


async def play(person, source, destination):
    """By keys, which have no double tap to be mistaken for. Does not wait for the server."""
    page = person.page
    await page.locator(f'.held-card[data-card="{source}"], .cell[data-box="{source}"]').press(
        "Enter"
    )
    await page.locator(f'.cell.target[data-box="{destination}"]').press("Enter")


async def play_a_hint(person):
    await person.press("Hint")
    await expect(person.targets).to_have_count(1)
    await person.changing_the_table(person.targets.press("Enter"))


async def solution(person):
    """Of the puzzle that the page shows. Its hints give the same steps."""
    await expect(person.hand.first).to_be_visible()
    held = sorted(await person.cards())
    positions = (notation.read(puzzle.position) for puzzle in PUZZLES.values())
    (position,) = [each for each in positions if sorted(each.hand) == held]
    return way_out(position)


async def at_version(person, version):
    await expect(person.page.locator(".table")).to_have_attribute("data-version", str(version))


async def test_a_puzzle_keeps_its_plays_and_undos_through_a_drop(site, arrive):
    person, sockets = await at_practice(site, arrive, "/puzzles/1")
    first, second, *rest = await solution(person)
    await play(person, *first)
    await play(person, *second)
    await person.press("Undo")
    await at_version(person, 3)
    before, heard = await person.sees(), await person.page.get_by_role("log").text_content()

    await sockets.drop(person)
    assert await person.sees() == before
    assert await person.page.get_by_role("log").text_content() == heard
    for step in (second, *rest):
        await play(person, *step)
    await expect(person.page.get_by_role("dialog", name="Solved!")).to_be_visible()


async def test_a_solution_finished_on_a_dead_line_counts(site, arrive):
    async with Line(site) as line:
        person = await arrive(site, PHONE, base_url=line.url)
        await person.page.goto("/puzzles")
        first, *rest = await solution(person)
        await play(person, *first)
        await at_version(person, 1)
        line.go_dead()
        for step in rest:
            await play(person, *step)
        solved = person.page.get_by_role("dialog", name="Solved!")
        await expect(solved).to_contain_text("Your streak is 1 day.", timeout=40_000)


async def test_a_first_visitors_solution_with_the_site_stopped_counts_when_it_is_back(
    own_site, arrive
):
    person = await arrive(own_site, PHONE)
    await person.page.goto("/puzzles")
    steps = await solution(person)
    own_site.kill()
    for step in steps:
        await play(person, *step)
    await expect(person.hand).to_have_count(0)
    solved = person.page.get_by_role("dialog", name="Solved!")
    await expect(solved).to_be_hidden()
    await own_site.start()
    await expect(solved).to_contain_text("Your streak is 1 day.", timeout=40_000)


async def test_starting_again_outlasts_a_drop_and_a_hint_still_counts(site, arrive):
    person, sockets = await at_practice(site, arrive, "/puzzles")
    steps = await solution(person)
    dealt = await person.cards()
    await play_a_hint(person)
    await sockets.drop(person)
    sockets.losing = True
    await play(person, *steps[1])
    await person.press("Start again")
    await at_version(person, 0)
    await sockets.drop(person)
    assert await person.cards() == dealt

    for step in steps:
        await play(person, *step)
    await expect(person.page.get_by_role("dialog", name="Solved!")).to_contain_text("With a hint")


async def test_a_reload_keeps_a_puzzle_until_it_is_started_again_or_solved(site, arrive):
    person, _ = await at_practice(site, arrive, "/puzzles")
    steps = await solution(person)
    dealt = await person.cards()
    for step in steps[:2]:
        await play(person, *step)
    await person.press("Undo")
    await at_version(person, 3)
    await person.page.reload()
    await at_version(person, 1)
    await person.press("Start again")
    await at_version(person, 0)
    assert await person.page.evaluate("localStorage['kings-corner-practice']") == "[]"

    for number, step in enumerate(steps, 1):
        await play(person, *step)
        await at_version(person, number)
        if number == 2:
            await person.page.reload()
            await at_version(person, 2)
    await expect(person.page.get_by_role("dialog", name="Solved!")).to_be_visible()
    await person.page.reload()
    await at_version(person, 0)
    assert await person.cards() == dealt


async def test_a_lesson_keeps_a_step_that_was_chained_onto_the_last_one_answered(site, arrive):
    async with Line(site) as line:
        person, sockets = await arrive(site, PHONE, base_url=line.url), Sockets()
        await sockets.watch(person.page)
        await person.page.goto("/learn/1")
        await expect(person.hand.first).to_be_visible()
        # The first play is held on the line, so the second names it and not a version.
        line.flowing.clear()
        await person.by_touch(person.page.get_by_label("7 of hearts"))
        while not sockets.plays_relayed:
            await person.page.wait_for_timeout(20)
        sockets.losing = True
        await person.by_touch(person.page.get_by_label("6 of spades"))
        line.flowing.set()
        await at_version(person, 1)

        await sockets.drop(person)
        await expect(person.page.locator(".coach")).to_contain_text("End your turn")
