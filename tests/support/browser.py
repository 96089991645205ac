"""A person in a real browser, who knows only what the page shows."""

import json
import os
import re
import shutil
import socket

from playwright.async_api import expect

from game.computer import going_out
from game.engine import notation, piles
from game.engine.actions import Play
from game.engine.rules import Rules

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
IPHONE = PHONE | {
    "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15"
}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# Deals the host both jokers, with a black queen on North and a black 7 that can move to West.
JOKERS_DEAL = "deal 379"
SCREENS = {
    "small": {"width": 320, "height": 568},
    "phone": PHONE["viewport"],
    "sideways": {"width": 750, "height": 340},
    "tablet": {"width": 820, "height": 1180},
    "desktop": DESKTOP["viewport"],
}
# With Smart and Easy, the host holds KS JS JH 7D 6D 5S 2C, and East is a red 9 down to a black 8.
USUAL_DEAL = "picture 354"
PASSWORD = "correct horse battery"
YOUR_TURN_OR_OVER = re.compile("^(Your turn|Round over|Game over)")

SUBSCRIBING = """{
    const given = %s;
    const unsubscribe = async () => delete sessionStorage.subscribed;
    const kept = () => JSON.parse(sessionStorage.subscribed ?? null);
    const made = () => kept() && { ...kept(), toJSON: kept, unsubscribe };
    PushManager.prototype.getSubscription = async () => made();
    PushManager.prototype.subscribe = async () =>
        (sessionStorage.subscribed ??= JSON.stringify(given)) && made();
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => (window.timesAsked = 1) && ask.call(Notification);
}"""

expect.set_options(timeout=20_000)


def find_chromium(whole=True):
    """The headless shell draws pages the same way for less CPU, but shows no notifications."""
    shell = "" if whole else "chromium-headless-shell"
    names = (os.environ.get("CHROMIUM", ""), shell, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


# One of this machine's own names. Browsers treat it as they treat a home network's address.
LAN_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"


# Chromium would draw its own toolbar as a web page in every window, which costs a second of CPU.
TOOLBAR_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
)
# It would also keep a spare process ready, and set up a new frame for every page.
PROCESS_FEATURES = "SpareRendererForSitePerProcess,RenderDocument,ProactivelySwapBrowsingInstance"
# Only the last `--disable-features` counts, so those that Playwright turns off are repeated.
PLAYWRIGHTS_FEATURES = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch"
)
OPTIONS = [
    "--disable-gpu",  # which with no graphics card would be imitated, slowly
    # A test's pages are too short-lived to repay the work of optimizing their scripts.
    "--js-flags=--no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=16",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
    f"--disable-features={TOOLBAR_FEATURES},{PROCESS_FEATURES},{PLAYWRIGHTS_FEATURES}",
    "--disable-audio-output",
    "--disable-site-isolation-trials",
]
# Pages are still laid out and animated, but with no memory for pixels none are filled in.
NO_PIXELS = "--force-gpu-mem-available-mb=0"


async def launch(playwright, *options, whole=True):
    program = find_chromium(whole)
    return await playwright.chromium.launch(executable_path=program, args=[*OPTIONS, *options])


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
        self.hand = page.locator(".held-card")
        self.cover = page.locator(".cover")
        self.score = page.locator("dialog.score")
        self.banner = page.locator(".banner")
        self.notice = page.locator(".notice")
        self.end_turn = page.get_by_role("button", name="End turn")
        self.joker_choices = page.locator(".joker-choice .scrolls button")
        self.playable = page.locator(".cell.can-move, .held-card.playable")
        self.targets = page.locator(".cell.target")
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear)

    @classmethod
    async def arrive(cls, browser, site, **device):
        context = await browser.new_context(**{"base_url": site.url, **device})
        context.set_default_timeout(20_000)
        return cls(await context.new_page(), site)

    def _hear(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(f"{message.text} {message.location['url']}")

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

    async def join_fixed_game(self, seats, secret, before_the_deal=None, **settings):
        """Opens a table whose deal is the same every time. Returns a socket on the same seat."""
        player = await self.deal_fixed_game(seats, secret, before_the_deal, **settings)
        await self.page.goto(f"/t/{player.code}")
        await expect(self.hand.first).to_be_visible()
        return player

    async def deal_fixed_game(self, seats, secret, before_the_deal=None, **settings):
        """The same, but the page does not go there."""
        await self.page.request.get("/")
        csrf = {"X-CSRFToken": await self._cookie("kings_corner_csrf")}
        await self.page.request.post("/api/session", data={"name": "Rosa"}, headers=csrf)
        csrf = {"X-CSRFToken": await self._cookie("kings_corner_csrf")}
        body = {"seats": seats, "pace": "instant", **settings}
        made = await self.page.request.post("/api/tables", data=body, headers=csrf)
        code = (await made.json())["code"]
        self.site.fix_secret(code, secret)
        player = await self.socket(code)
        if before_the_deal:
            await before_the_deal(code)
        await player.do("start")
        return player

    async def socket(self, code):
        cookie = f"kings_corner_session={await self._cookie('kings_corner_session')}"
        return await self.site.connect(code, headers={"Cookie": cookie}, origin=self.site.url)

    async def will_subscribe_as(self, phone):
        """Allows notifications. Only subscribing is replaced, since it would call Google."""
        await self.page.context.grant_permissions(["notifications"])
        await self.page.add_init_script(SUBSCRIBING % json.dumps(phone.subscription))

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

    async def add_a_computer(self, level):
        levels = self.page.get_by_role("button", name="Add a computer", exact=True)
        if await levels.get_attribute("aria-expanded") != "true":
            await levels.click()
        await self.press(f"Add {level} computer")

    async def share_the_device(self, name):
        await self.press("Add a player on this device")
        await self.page.get_by_label("Who shares this device?").fill(name)
        await self.press("Add player")
        await expect(self.page.locator(".seats")).to_contain_text(name)

    async def fill(self, **values):
        for name, value in values.items():
            await self.page.locator(f"[name={name}]").fill(value)

    async def say(self, text):
        await self.page.get_by_label("Your message").fill(text)
        await self.press("Send")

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
        layer = self.page.locator(".card-layer > .card")
        pictured = await layer.evaluate_all("cards => cards.map(card => card.dataset.card)")
        heard = await self.page.locator(".live").aria_snapshot()
        # The rating fills its paragraph a moment after the game's end.
        return re.sub(r'(?m)(- paragraph): "Your rating: .*', r"\1", heard), pictured

    async def changing_the_table(self, click):
        table = self.page.locator(".table")
        version = await table.get_attribute("data-version")
        await click
        await expect(table).not_to_have_attribute("data-version", version)

    async def move_pile(self, source, destination):
        await self.press(source)
        await self.press(destination)

    async def by_mouse(self, source):
        await source.click()
        await self.targets.first.click()

    async def by_touch(self, source):
        await source.tap()
        await self.targets.first.tap()

    async def by_drag(self, source):
        x, y = await middle(source)
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(x, y - 12)
        await self.page.mouse.move(*await middle(self.targets.first), steps=3)
        await self.page.mouse.up()

    async def make_a_play(self, how):
        """Move a pile or play a card onto a gold outline. False if nothing can move."""

        async def play():
            await how(self.playable.first)
            if await self.joker_choices.count():
                await self.joker_choices.first.click()

        if await self.page.locator(".cell.can-move").count():
            # Pressing a pile just after playing on it would count as a double tap.
            await self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 260))")
        if possible := await self.playable.count():
            await self.changing_the_table(play())
        return possible

    async def wait_for_turn(self):
        """False if the round ends first."""
        await expect(self.banner).to_contain_text(YOUR_TURN_OR_OVER, timeout=60_000)
        return "Your turn" in await self.banner.inner_text()

    async def play_round(self, how=None):
        while await self.wait_for_turn():
            if not await self.make_a_play(how or self.by_mouse):
                await self.changing_the_table(self.end_turn.click())
        await expect(self.score).to_be_visible()

    async def follow_lesson(self, lesson):
        for step in lesson.steps:
            await expect(self.page.locator(".coach p")).to_have_text(step.say)
            if step.do == "end":
                await self.end_turn.click()
            else:
                source = f'.held-card[data-card="{step.do}"], .cell[data-box="{step.do}"]'
                await self.by_mouse(self.page.locator(source))
        await expect(self.page.get_by_role("dialog")).to_contain_text(lesson.moral)

    async def solve(self, puzzle):
        for source, destination in way_out(notation.read(puzzle.position)):
            # By keys, which have no double tap to be mistaken for.
            await self.page.locator(
                f'.held-card[data-card="{source}"], .cell[data-box="{source}"]'
            ).press("Enter")
            await self.changing_the_table(
                self.page.locator(f'.cell.target[data-box="{destination}"]').press("Enter")
            )

    async def settle(self):
        """Wait until no card is on its way anywhere."""
        script = "e => Promise.allSettled(e.getAnimations({subtree: true}).map(a => a.finished))"
        await self.page.locator(".card-layer").evaluate(script)


def way_out(position):
    """The steps that empty the hand, each as a card or a pile and where it goes."""
    table, hand, steps = position.piles, position.hand, []
    while hand:
        step = going_out.first_step(Rules(), table, hand)
        table, hand = piles.after(table, hand, step)
        steps.append((step.card if isinstance(step, Play) else step.source, step.to))
    return steps


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
