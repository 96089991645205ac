"""Every page and a whole game in a made-up language. Any English that shows was not marked."""

import asyncio
import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from game.common.faces import CHARACTERS
from game.engine import notation
from game.engine.choosing import OPTIONS
from game.practice.lessons import LESSONS
from game.practice.puzzles import PUZZLES
from tests.support.browser import DESKTOP, PASSWORD
from tests.support.player import play_round
from tests.support.pseudo_language import CODE, command_with_it, pseudo
from tests.support.site import Site
from tests.support.visitor import Visitor

# Reports every text and label that is ever in a page, however briefly.
WATCH = """
const seen = new Set();
const NOT_SENTENCES = "script, style, noscript, .languages, code, .evidence dd";
const LABELS = ["aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-says"];
const report = (text) => {
  if (!/[A-Za-z]/.test(text ?? "") || seen.has(text)) return;
  seen.add(text);
  reportText(text, location.pathname);
};
const scan = (node) => {
  const isCode = node.parentElement?.closest(NOT_SENTENCES);
  if (node.nodeType === Node.TEXT_NODE && !isCode) report(node.data);
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  for (const name of LABELS) report(node.getAttribute(name));
  if (node.matches("meta[name=description], meta[property$=title], meta[property$=description]"))
    report(node.content);
  node.childNodes.forEach(scan);
};
new MutationObserver((changes) => {
  for (const { target, addedNodes, type } of changes)
    (type === "childList" ? addedNodes : [target]).forEach(scan);
}).observe(document, {
  subtree: true, childList: true, characterData: true, attributeFilter: LABELS,
});
"""
OPEN_EVERY_SECTION = "document.querySelectorAll('details').forEach((each) => each.open = true)"
COMPUTERS = "|".join(["Smart", *(name for level in CHARACTERS.values() for name in level)])
NAMES = f"Kings Corner|Chrome|Linux|Mac|Windows|UTC|{COMPUTERS}"
# The names of the site, device, time zone and computers, table codes, the options that a link can
# name, and dates as a browser writes them in a language that it does not know.
NOT_SENTENCES = re.compile(
    rf"\b({NAMES})\b|\b[0-9A-Z]{{6}}\b|{', '.join(OPTIONS)}|M\d\d \d+, \w{{3}}"
)


@pytest.fixture(scope="module")
async def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    async with Site(folder, command=command_with_it(folder / "locale")) as site:
        yield site


class Reader:
    """Presses what the page shows in the made-up language, and notes any English."""

    def __init__(self, person, english):
        self.person, self.page, self._english = person, person.page, english

    async def watch(self):
        await self.page.expose_function("reportText", self._note)
        await self.page.add_init_script(WATCH)
        return self

    def _note(self, text, path):
        if re.search("[A-Za-z]", NOT_SENTENCES.sub("", text)):
            self._english.add((text.strip(), path))

    async def press(self, *names):
        for name in names:
            await self.person.press(pseudo(name))

    async def visit(self, *paths):
        for path in paths:
            await self.page.goto(path)
            await self.page.evaluate(OPEN_EVERY_SECTION)

    async def open_and_close(self, *names):
        await self.press(*names)
        await expect(self.page.get_by_role("dialog")).to_be_visible()
        await self.page.keyboard.press("Escape")

    async def socket(self, code):
        cookies = "; ".join(f"{c['name']}={c['value']}" for c in await self.page.context.cookies())
        site = self.person.site
        return await site.connect(code, headers={"Cookie": cookies}, origin=site.url)


@pytest.fixture
async def reader(site, arrive):
    english = set()

    async def reader():
        options = {"reduced_motion": "reduce", "extra_http_headers": {"Accept-Language": CODE}}
        return await Reader(await arrive(site, DESKTOP, locale=CODE, **options), english).watch()

    reader.english = english
    yield reader
    await site.hang_up()
    assert not english, "\n".join(f"{text} ({path})" for text, path in sorted(english))
    assert site.take_log() == ""


async def test_english_that_was_not_marked_is_noticed(reader):
    one = await reader()
    await one.visit("/")
    await one.page.evaluate("document.querySelector('h1').ariaLabel = 'Forgotten'")
    await expect(one.page.locator("html")).to_have_attribute("lang", CODE)
    assert reader.english == {("Forgotten", "/")}
    reader.english.clear()


async def test_the_pages(reader):
    one = await reader()
    await one.visit("/coach")
    await one.visit("/", "/learn", "/rules", "/far-away", "/nowhere", "/join?code=1", "/t/CCCCCC")
    await one.visit(
        "/offline", "/offline/home", "/offline/unavailable", "/daily/2020-01-01", "/daily"
    )
    await one.press("Deal")
    await expect(one.person.hand.first).to_be_visible()
    seat = await one.socket(one.page.url[-6:])
    await seat.do("pace", pace="instant")
    await seat.play_round()
    await one.press("How the others did")
    await one.visit("/", "/profile")
    await one.page.context.clear_cookies()
    await one.visit("/account/forgot", "/account/device/1", "/account/reset/1/1")
    await one.visit("/play/computer?rules=7:1", "/play/friends?rules=scoring:chips,hand_size:9")
    await one.press("Open a table")
    await one.visit("/sign-in")
    await one.person.fill(username="роза", password="1")
    await one.press("Sign in")
    await one.visit("/")
    await one.press("Play the computer")
    await expect(one.person.hand.first).to_be_visible()
    await one.visit("/", "/sign-in", "/account", "/account/delete", "/account/device")
    await one.press("Show the code")
    other = await reader()
    await other.visit(await one.page.locator(".handover input").input_value())
    await other.press("Continue here")

    await one.visit("/register")
    for password in ("1", PASSWORD):
        await one.person.fill(name="Роза", username="роза", password1=password, password2=password)
        await one.press("Make my account")
    await one.visit("/history", "/profile", "/account/password", "/account/device", "/account")
    await one.press("Save")


async def test_lessons_and_puzzles(reader):
    one = await reader()
    for number, lesson in LESSONS.items():
        await one.page.goto(f"/learn/{number}")
        for step in lesson.steps:
            await expect(one.page.locator(".coach p")).to_have_text(pseudo(step.say))
            source = f'.held-card[data-card="{step.do}"], .cell[data-box="{step.do}"]'
            if step.do == "end":
                await one.page.locator(".dock .main").click()
            else:
                await one.person.by_mouse(one.page.locator(source))
        await expect(one.page.get_by_role("dialog")).to_be_visible()
    await one.page.goto("/puzzles/1")
    await expect(one.person.hand).to_have_count(len(notation.read(PUZZLES[1].position).hand))
    await one.press("Hint")
    await expect(one.person.notice).to_be_visible()
    await one.open_and_close("Menu")
    await one.person.solve(PUZZLES[1])
    await expect(one.page.get_by_role("dialog")).to_be_visible()


async def open_what_is_the_same_under_any_rules(host, friend, watcher, players):
    await host.person.hand.last.click()
    await host.page.locator('.cell[data-box="NE"]').click()
    for item in (
        "Players",
        "This round’s plays",
        "Settings",
        "Show on a television",
        "Stop the match",
        "Leave the game",
    ):
        await host.open_and_close("Menu", item)
    await players[1].do("nudge", seat=0)
    await players[1].do("chat", text="Привет")
    await host.page.locator(".reactions button").first.click()
    await host.page.locator(".chat-button").click()
    await host.page.locator(".composer").wait_for()
    await host.page.keyboard.press("Escape")
    await watcher.page.goto(f"/t/{players[0].code}")
    await watcher.page.locator(".watching button").click()
    await watcher.page.locator("dialog .menu-items button").first.click()
    await host.press("No")
    await players[1].do("stand_in", seat=1)
    await friend.press("Take my seat back")


@pytest.mark.parametrize(
    "rules",
    [
        {"scoring": "chips", "rounds": 2, "jokers": True, "must_play": "cards"},
        {"scoring": "elimination", "target": 5, "corners": "suit"},
        {"scoring": "corners", "draw_until_play": True},
    ],
    ids=["chips", "elimination", "corners"],
)
async def test_a_whole_game(site, reader, rules):
    host, friend = await reader(), await reader()
    await host.visit("/play/friends")
    await host.person.fill(name="Роза")
    await host.press("Open a table")
    await expect(host.page.locator(".room")).to_be_visible()
    code = host.page.url[-6:]
    await friend.page.goto(f"/t/{code}")
    await friend.page.locator(".name-form").get_by_role("textbox").fill("Сэм")
    await friend.press("Take a seat")
    await expect(host.page.locator(".seats")).to_contain_text("Сэм")
    players = [await each.socket(code) for each in (host, friend)]
    settings = {"hints": True, "clock": 300, "pace": "instant"}
    await players[0].do("configure", rules={"first": "host", **rules}, **settings)
    await players[0].do("assign", seat=2, kind="expert")
    await host.visit(f"/t/{code}/rules", f"/t/{code}")
    if rules["scoring"] == "corners":
        await host.press("Help a player", "Help this player")
        await (await reader()).visit("/tv?code=1", f"/tv?code={code}")
    await players[0].do("start")
    await players[1].until(lambda state: state["round"])

    await host.press("Hint")
    await expect(host.person.notice).to_be_visible()
    await host.press("Menu")
    await host.page.get_by_role("dialog").get_by_text(pseudo("Score sheet")).click()
    await expect(host.page.locator("dialog.score-sheet")).to_be_visible()
    await host.page.keyboard.press("Escape")
    if rules["scoring"] == "corners":
        await open_what_is_the_same_under_any_rules(host, friend, await reader(), players)

    while (await play_round(*players))["phase"] == "scored":
        await expect(host.person.score).to_be_visible()
        number = (await players[0].do("start"))["round"]
        await players[1].until(lambda state, number=number: state["round"] >= number)
    await expect(host.person.score).to_be_visible()
    # On some deals a player is out before the end, and still has that round's score open.
    for each in (host, friend):
        await each.page.reload()
    await friend.press("Rematch")
    await host.press("Replay and review")
    await host.page.get_by_role("slider").press("End")
    await host.open_and_close("Share")
    await host.press("Review")
    await expect(host.page.locator(".moments")).to_be_attached()
    if rules["scoring"] == "chips":
        await host.page.goto(urlsplit(host.page.url).path + "/turns/0")
        # First, since it waits for the table, and `make_a_play` does not.
        await host.open_and_close("Menu")
        await host.person.make_a_play(host.person.by_mouse)
    await host.visit(f"/t/{code}/deals", "/", "/history", "/profile")


async def test_a_slow_game(site, reader):
    host, friend = await reader(), await Visitor.guest(site, "Сэм")
    await host.visit("/play/friends")
    await host.person.fill(name="Роза")
    await host.page.locator("[name=when][value=days]").check()
    await host.press("Open a table")
    await expect(host.page.locator(".room")).to_be_visible()
    code = host.page.url[-6:]
    players = [await host.socket(code), await friend.connect(code)]
    await players[1].do("sit")
    await players[0].do("configure", rules={"first": "host"}, days=1)
    await players[0].do("start")
    await host.page.locator(".dock button.main").click()
    await expect(host.page.locator(".dock a.main")).to_be_visible()
    await host.visit("/", "/notifications", "/notifications/stop/1", "/notifications/confirm/1")
    await players[1].do("chat", text="Привет")
    await players[1].do("end")
    await host.visit("/", f"/t/{code}")
    await host.press("Play my turn")
    await host.open_and_close("Menu")
    await host.visit("/rules")
    await play_round(*players)
    await host.visit("/")


async def test_clubs_tournaments_and_the_lobby(site, reader):
    one, friends = await reader(), [await Visitor.guest(site, "Сэм") for _ in range(3)]
    await one.visit("/lobby", "/leaderboard", "/c/1", "/tournaments/1", "/clubs/new")
    await one.person.fill(club_name="Семья", name="Роза")
    await one.press("Start the club")
    await expect(one.page.locator(".members")).to_be_visible()
    club = one.page.url
    await one.press(
        "New game",
        "Back to the club",
        "New tournament",
        "Open it for joining",
        "Join the tournament",
    )
    event = one.page.url
    for friend in friends:
        await friend.post(event)
    await friends[0].post(f"{club}/chat", data={"text": "Привет"})
    await (await reader()).visit(club, event, f"{event}/tv")
    await one.page.locator(".own-part button:enabled").click()
    await one.open_and_close("Menu", "Players")
    await one.page.goto(event)
    for click in (".confirmed:has([action$='/end']) summary", ".confirmed[open] button"):
        await one.page.locator(click).click()
    await expect(one.page.get_by_text(pseudo("Final standings"))).to_be_visible()
    await one.visit(
        "/",
        club,
        *(f"{club}/{page}" for page in ("manage", "rules", "chat", "standings", "night", "call")),
    )

    await one.visit("/lobby")
    await one.press("Play someone now")
    await friends[0].connect((await friends[0].post("/api/lobby/quick", json={})).json()["code"])
    await one.press("Menu", "Players")
    await one.page.get_by_text(pseudo("Block or report"), exact=True).click()
    await one.open_and_close("Just block them")
    await one.visit("/lobby")


async def test_people_at_one_table_each_get_their_own_language_and_the_admin_english(site):
    host, friend = await site.game(["human", "human"], rules={"jokers": True})
    abroad = await site.connect(host.code, friend.token, headers={"Accept-Language": CODE})
    await host.do("end")
    await asyncio.gather(*(each.until(lambda state: state["turn"]) for each in (friend, abroad)))
    assert abroad.state["house_rules"] == list(map(pseudo, friend.state["house_rules"])) != []
    said = [(await each.ask("start"))["message"] for each in (friend, abroad)]
    assert said == ["Only the host can deal.", pseudo("Only the host can deal.")]

    refused = await site.request("GET", "/api/nothing", headers={"Accept-Language": CODE})
    assert refused.json() == {
        "code": "not_found",
        "message": pseudo("The API has no such address."),
    }
    admin = await Visitor.staff(site)
    async with site.browser(cookies=admin.cookies, headers={"Accept-Language": CODE}) as browser:
        page = await browser.get(f"/admin/game/table/?q={host.code}")
    assert (host.code in page.text, re.findall("[а-я]+", page.text)) == (True, [])
