"""Playing with no server: the download, the service worker and Python in the browser."""

import json
import re
from datetime import date

import msgspec
import pytest
from playwright.async_api import expect

from game.computer import levels
from game.engine.rules import Rules
from game.engine.view import view
from game.offline.local_game import LocalGame, SavedGame
from game.practice import puzzles
from game.practice.lessons import LESSONS
from game.table.decide import matches
from game.table.entries import Opened, Row, Settings
from game.table.reducer import replay
from tests.support.axe import check
from tests.support.browser import LAN_NAME, NO_PIXELS, OPTIONS, PHONE, Person, find_chromium
from tests.support.site import ROOT, Site, patched
from tests.support.speech import NOTE_SPEECH
from tests.support.translations import said
from tests.support.waiting import until

# A release whose Python differs, as far as the download can tell.
UPGRADED = patched("from game.common import build; build.build_id = lambda: 'upgraded'")
BROKEN = patched(
    "from game.views import offline_files; offline_files.PYTHON = ('game/__init__.py',)"
)
CACHES = "caches.keys().then((names) => names.filter((name) => name.startsWith('offline-')))"
NOTICE_IS_GERMAN = """caches.match("/offline/unavailable", { ignoreVary: true })
    .then((page) => page?.headers.get("Content-Language") === "de")"""
ASK_EACH = """async ([url, name, requests]) => {
    const worker = new Worker(url, { type: "module", name });
    const answers = [];
    for (const request of requests) {
        worker.postMessage(request);
        answers.push((await new Promise((resolve) => (worker.onmessage = resolve))).data);
    }
    return answers;
}"""
# Under Must play, Expert starts, and thinking ahead changes the cards that it lays.
THOUGHTFUL_DEAL = "deal 22"


@pytest.fixture
async def start_browser(browser, tmp_path):
    """Starts a browser that keeps its profile, and first quits the one before."""
    people = []

    async def start(site):
        for earlier in people:
            await earlier.page.context.close()
        context = await browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=find_chromium(whole=False),
            args=[*OPTIONS, NO_PIXELS],
            base_url=site.url,
            **PHONE,
            reduced_motion="reduce",
        )
        context.set_default_timeout(40_000)
        people.append(Person(context.pages[0], site))
        return people[-1]

    yield start
    await people[-1].page.context.close()
    site_is_off = re.compile("Failed to load resource|WebSocket connection to|icon from the Manif")
    assert [c for p in people for c in p.complaints if not site_is_off.search(c)] == []


async def has_started(person):
    await expect(person.hand.first).to_be_visible(timeout=60_000)


async def has_other_cards(person, cards):
    return await person.cards() not in (cards, [])


@pytest.mark.timeout(400)
async def test_the_game_is_downloaded_played_with_no_server_and_survives_restarts(
    tmp_path, start_browser
):
    async with Site(tmp_path / "site") as site:
        person = await start_browser(site)
        page = person.page
        await page.goto("/offline")
        await expect(page.get_by_text(" MB.")).to_be_visible()
        await person.press("Download")
        await expect(page.get_by_role("progressbar")).to_be_visible()
        await expect(page.get_by_role("status")).to_contain_text("ready", timeout=90_000)
        await check(person)
        (first_download,) = await page.evaluate(CACHES)
        site.kill()

        await page.goto("/")
        await expect(page.get_by_text("The site can’t be reached")).to_be_visible()
        await check(person)
        await person.choose("Clever", "Instant", "Must play")
        await person.press("Deal")
        await has_started(person)
        await person.play_round()
        await person.press("Change the game")
        await expect(page.get_by_label("Clever")).to_be_checked()
        await person.open_every_section()
        await person.choose("Classic", "Expert", "The host plays first.")
        await person.press("Deal")
        await has_started(person)
        dealt = await person.cards()
        await page.evaluate(f"() => {{{NOTE_SPEECH}}}")
        await person.press("Menu")
        await person.press("Settings")
        await page.get_by_label("Read aloud").check()
        await page.wait_for_function("() => said.some(([, text]) => text === 'Your turn.')")
        await page.get_by_label("Read aloud").uncheck()
        await person.press("Close")
        await person.press("Hint")
        await expect(person.notice).to_be_visible()
        await page.keyboard.press("Escape")
        if await person.make_a_play(person.by_mouse):
            await person.changing_the_table(person.press("Undo"))
        await expect(person.hand).to_have_count(len(dealt))
        await person.make_a_play(person.by_mouse)
        left = await person.cards()

        person = await start_browser(site)
        page = person.page
        await page.goto("/")
        await person.open_every_section()
        await person.choose("5")
        await person.fill(hand_size="10")
        await person.press("Deal")
        await expect(page.get_by_role("alert")).to_contain_text("Cards each:", timeout=60_000)
        await person.press("Back")
        await person.press("Go on with your game")
        await has_started(person)
        assert await person.cards() == left
        await person.press("Menu")
        await person.press("New deal")
        await page.get_by_role("dialog").locator(".primary, .danger").click()
        await until(lambda: has_other_cards(person, left))
        left = await person.cards()
        await page.goto("/learn/6")
        await has_started(person)
        await person.follow_lesson(LESSONS[6])
        await page.goto("/learn")
        await expect(page.get_by_text("Lessons done: 1 of 8")).to_be_visible()
        await page.goto("/puzzles")
        await has_started(person)
        today = date.fromisoformat(await page.evaluate("new Date().toLocaleDateString('sv')"))
        await person.solve(puzzles.PUZZLES[puzzles.number_for(today)])
        await expect(page.get_by_role("dialog", name="Solved!")).to_be_visible()

    broken = Site(tmp_path / "site", command=BROKEN)
    broken.port = site.port
    async with broken:
        await page.goto("/")
        await expect(page.get_by_text("Your streak: 1 day.")).to_be_visible()
        async with page.expect_worker():
            await page.reload()
        await page.evaluate("navigator.locks.request('download', () => {})")
        assert first_download in await page.evaluate(CACHES)

    upgraded = Site(tmp_path / "site", command=UPGRADED)
    upgraded.port = site.port
    async with upgraded:
        await page.goto("/")
        while first_download in (kept := await page.evaluate(CACHES)):
            await page.wait_for_timeout(200)
        assert len(kept) == 1
        await person.press("Français")
        while kept[0] in await page.evaluate(CACHES):
            await page.wait_for_timeout(200)
    await page.goto("/offline/play")
    await has_started(person)
    assert await person.cards() == left
    await expect(person.banner).to_contain_text(said("fr", "Your turn"))
    # The page words the banner, and the engine words the rules.
    await person.page.locator(".bar .subtitle").click()
    await expect(page.get_by_role("dialog")).to_contain_text(said("fr", "The host plays first."))

    other = Person(await page.context.new_page(), site)
    await other.page.goto("/offline/play")
    await expect(
        page.get_by_text(said("fr", "This game is now open in another tab."))
    ).to_be_visible()


def experts_first_turn():
    """The requests that open a game and play that turn, and the piles that it leaves here."""
    opened = Opened(("human", "expert"), (0,), 0, Settings(Rules(must_play="cards")))
    log = [opened, matches.deal(replay([Row(1, opened)]), THOUGHTFUL_DEAL)]
    game = LocalGame(SavedGame(THOUGHTFUL_DEAL, log))
    requests = [{"type": "resume", "saved": msgspec.json.encode(game.saved).decode()}]
    requests.append({"type": "think"})
    by_judgment, played = levels.plan("expert", view(game.state.match, 1)), []
    while game.state.turn == 1:
        played.append(game.think())
        game.step()
        requests.append({"type": "step"})
    assert played != list(by_judgment.values()), "Choose another THOUGHTFUL_DEAL."
    return requests, json.loads(msgspec.json.encode(game.frame().piles))


async def test_recorded_matches_and_experts_thinking_come_out_the_same_in_the_browser(site, arrive):
    records = [json.loads(file.read_text()) for file in (ROOT / "seeds/matches").glob("*.json")]
    resumes = [{"type": "resume", "saved": json.dumps(record)} for record in records]
    turn, piles = experts_first_turn()
    listing = (await site.request("GET", "/offline/files")).json()
    (worker,) = [each["url"] for each in listing["files"] if "engine-worker" in each["url"]]
    page = (await arrive(site, PHONE)).page
    await page.goto("/offline")
    answers = await page.evaluate(ASK_EACH, [worker, listing["engineUrl"], resumes + turn])
    assert len(records) == 7
    for answer, record in zip(answers[:7], records, strict=True):
        frame = answer["frame"]
        assert (frame["results"], frame["winners"]) == (record["results"], record["winners"])
    assert (answers[7]["thinks"], answers[-1]["frame"]["piles"]) == (True, piles)


@pytest.mark.service_worker
async def test_with_no_download_nothing_of_it_loads_and_being_offline_is_explained(
    own_site, arrive
):
    person, asked = await arrive(own_site, PHONE), []
    page = person.page
    page.context.on("request", lambda request: asked.append(request.url))
    await page.goto("/")
    await page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    await person.press("Play the computer")
    await expect(person.hand.first).to_be_visible()
    assert [url for url in asked if "python" in url or "engine" in url or "download" in url] == []

    for button in ("Menu", "Settings", "Deutsch"):
        await person.press(button)
    await until(lambda: page.evaluate(NOTICE_IS_GERMAN))
    own_site.kill()
    await page.reload()
    await expect(page.get_by_role("heading", name=said("de", "You are offline"))).to_be_visible()
    await own_site.start()
    await person.press(said("de", "Try again"))
    await expect(person.hand.first).to_be_visible()

    await page.goto(f"http://{LAN_NAME}:{own_site.port}/offline")
    await expect(page.get_by_text("starts with https")).to_be_visible()
