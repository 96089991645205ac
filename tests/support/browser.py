"""A person in a real browser, who knows only what the page shows."""

import os
import re
import shutil

from playwright.async_api import expect

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# Deals the host both jokers, with a black queen on North and a black 7 that can move to West.
JOKERS_DEAL = "deal 379"
PASSWORD = "correct horse battery"
YOUR_TURN_OR_OVER = re.compile("^(Your turn|Round over|Game over)")

expect.set_options(timeout=20_000)


def find_chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium())


def make_admin(site, username):
    made = site.run(
        *("createsuperuser", "--noinput", "--username", username, "--email", "a@example.org"),
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    assert made.returncode == 0, made.stderr


class Person:
    def __init__(self, page, site):
        self.site = site
        self.page = page
        self.complaints = []
        self.hand = page.locator(".card:not([inert])")
        self.score = page.locator("dialog.score")
        self.banner = page.locator(".banner")
        self.notice = page.locator(".notice")
        self.end_turn = page.get_by_role("button", name="End turn")
        self.joker_choices = page.locator(".joker-choice .scrolls button")
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear)

    @classmethod
    async def arrive(cls, browser, site, **device):
        context = await browser.new_context(base_url=site.url, **device)
        context.set_default_timeout(20_000)
        return cls(await context.new_page(), site)

    def _hear(self, message):
        if message.type == "error":
            self.complaints.append(message.text)

    async def press(self, name):
        page = self.page
        named = {"name": name, "exact": True}
        await page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).click()

    async def choose(self, *labels):
        for label in labels:
            await self.page.get_by_label(label, exact=True).check()

    async def open_every_section(self):
        for summary in await self.page.locator("summary").all():
            await summary.click()

    async def play_the_computer(self, *choices):
        await self.page.goto("/play/computer")
        await self.choose(*choices)
        await self.press("Deal")
        await expect(self.hand.first).to_be_visible()

    async def join_fixed_game(self, seats, secret, **settings):
        """Opens a table whose deal is the same every time. Returns a socket on the same seat."""
        await self.page.goto("/")
        csrf = {"X-CSRFToken": await self._cookie("kings_corner_csrf")}
        await self.page.request.post("/api/session", data={"name": "Rosa"}, headers=csrf)
        csrf = {"X-CSRFToken": await self._cookie("kings_corner_csrf")}
        body = {"seats": seats, "pace": "instant", **settings}
        made = await self.page.request.post("/api/tables", data=body, headers=csrf)
        code = (await made.json())["code"]
        self.site.fix_secret(code, secret)
        cookie = f"kings_corner_session={await self._cookie('kings_corner_session')}"
        player = await self.site.connect(code, headers={"Cookie": cookie}, origin=self.site.url)
        await player.do("start")
        await self.page.goto(f"/t/{code}")
        await expect(self.hand.first).to_be_visible()
        return player

    async def _cookie(self, name):
        return next(c["value"] for c in await self.page.context.cookies() if c["name"] == name)

    async def open_a_table(self, name, *choices):
        """Returns the invite link."""
        await self.page.goto("/")
        await self.press("Play with friends")
        await self.page.get_by_label("Your name").fill(name)
        await self.open_every_section()
        await self.choose(*choices)
        await self.press("Open a table")
        return await self.page.get_by_label("Link to this table").input_value()

    async def take_a_seat(self, link, name):
        await self.page.goto(link)
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Take a seat")
        await expect(self.page.get_by_text("You’re in.")).to_be_visible()

    async def sign_in_as_admin(self, username):
        await self.page.goto("/admin/")
        await self.page.get_by_label("Username").fill(username)
        await self.page.get_by_label("Password").fill(PASSWORD)
        await self.press("Log in")

    async def cards(self):
        return await self.hand.evaluate_all("cards => cards.map(card => card.dataset.card)")

    async def sees(self):
        """Everything on the table, as a screen reader would tell it."""
        await expect(self.page.locator(".table .card, .room").first).to_be_attached()
        return await self.page.locator("#app").aria_snapshot()

    async def tap_card(self, card):
        # The next card covers the middle of this one.
        await card.click(position={"x": 10, "y": 20})

    async def changing_the_table(self, click):
        table = self.page.locator(".table")
        version = await table.get_attribute("data-version")
        await click
        await expect(table).not_to_have_attribute("data-version", version)

    async def move_pile(self, source, destination):
        await self.press(source)
        await self.press(destination)

    async def _place_the_selection(self):
        await self.page.locator(".cell.target").first.click()
        if await self.joker_choices.count():
            await self.joker_choices.first.click()

    async def make_a_play(self):
        """Move a pile or play a card onto a gold outline. False if nothing can move."""
        movable = self.page.locator(".card:has(.movable)")
        playable = self.page.locator(".card:not([inert], .dimmed)")
        if await movable.count():
            # A card that is still flying could take the tap.
            await self.page.locator(".card-layer").evaluate(
                "e => Promise.allSettled(e.getAnimations({subtree: true}).map(a => a.finished))"
            )
            box = await movable.first.bounding_box()
            await self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        elif await playable.count():
            await self.tap_card(playable.first)
        else:
            return False
        await self.changing_the_table(self._place_the_selection())
        return True

    async def wait_for_turn(self):
        """False if the round ends first."""
        await expect(self.banner).to_contain_text(YOUR_TURN_OR_OVER, timeout=60_000)
        return "Your turn" in await self.banner.inner_text()

    async def play_turn(self):
        while await self.wait_for_turn():
            if not await self.make_a_play():
                await self.changing_the_table(self.end_turn.click())
                return True
        return False

    async def play_round(self):
        while await self.play_turn():
            pass
        await expect(self.score).to_be_visible()
