"""Slow games and notifications, as people meet them."""

import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from game.practice import puzzles
from tests.support import axe
from tests.support.browser import DESKTOP, IPHONE, NO_PIXELS, PHONE, launch
from tests.support.moving_clock import MovingClock
from tests.support.player import play_round
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.service_worker

SHOWN = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, data }) => [title, data]);
}"""

# Chromium can forget a notification if a page asks for the list while it is being shown.
NOTE_WHAT_IS_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (title, options) =>
        show(title, options).then(() => (self.lastShown = title));
}"""

SUBSCRIPTION_CHANGES = """(given) => {
    PushManager.prototype.subscribe = async () => given;
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil() {} }));
}"""


@pytest.fixture(scope="module")
async def browser(playwright):
    """One that shows notifications."""
    async with await launch(playwright, NO_PIXELS) as whole:
        yield whole


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return MovingClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture
async def slow_site(tmp_path, clock, push_service):
    variables = {"KINGS_CORNER_PUSH_ORIGINS": push_service.origin}
    async with Site(tmp_path, command=clock.command, **variables) as site:
        yield site


async def slow_table(person, friend, *choices):
    """The browser's player hosts and plays first. Returns the friend's socket."""
    choices = ("Take turns over days", "The host plays first.", *choices)
    code = (await person.open_a_table("Rosa", *choices))[-6:]
    socket = await friend.connect(code)
    await socket.do("sit")
    await person.press("Deal to 2 players")
    await socket.until(lambda state: state["round"])
    return socket


async def test_a_forgotten_tab_is_told_and_the_service_worker_shows_it(
    slow_site, clock, push_service, arrive
):
    rosa, sam = await arrive(slow_site, DESKTOP), await Visitor.guest(slow_site, "Sam")
    phone = push_service.phone((await sam.get("/api/push")).json()["key"])
    await rosa.will_subscribe_as(phone)
    socket = await slow_table(rosa, sam)
    await expect(rosa.banner).to_contain_text(re.compile(r"Your turn\s*3 days left"))
    await expect(rosa.page.get_by_text("Notify me")).to_be_hidden()
    await rosa.end_turn.click()
    assert not await rosa.page.evaluate("window.timesAsked")
    await rosa.press("Notify me")
    await expect(rosa.page.get_by_text("Notify me")).to_be_hidden()

    devtools, workers = await rosa.page.context.new_cdp_session(rosa.page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", workers.append)
    await devtools.send("ServiceWorker.enable")
    (worker,) = await until(lambda: workers and workers[-1]["registrations"])
    (running,) = await until(lambda: rosa.page.context.service_workers)
    await running.evaluate(NOTE_WHAT_IS_SHOWN)

    async def shows(title):
        await until(lambda: phone.notices)
        push = {"origin": slow_site.url, "data": json.dumps(phone.notices.pop())}
        await devtools.send(
            "ServiceWorker.deliverPushMessage", push | {"registrationId": worker["registrationId"]}
        )
        await until(lambda: running.evaluate("(title) => self.lastShown === title", title))

        async def is_the_only_one():
            return await rosa.page.evaluate(SHOWN) == [[title, f"/t/{socket.code}"]]

        await until(is_the_only_one)

    await socket.until(lambda state: state["turn"] == 1)
    await socket.do("end")
    await rosa.wait_for_turn()
    clock.skip(seconds=21)
    await shows("Your turn")
    await socket.do("nudge", seat=0)
    await shows("Sam is waiting for you")

    await rosa.page.keyboard.press("Shift")

    async def is_cleared():
        return await rosa.page.evaluate(SHOWN) == []

    await until(is_cleared)
    await rosa.press("Menu")
    await rosa.press("Notifications")
    await axe.check(rosa)
    await rosa.press("Turn them off")
    await until(lambda: not slow_site.sql("SELECT 1 FROM game_pushsubscription"))


async def test_a_subscription_that_its_service_has_ended_is_made_anew(
    slow_site, push_service, arrive
):
    rosa, sam = await arrive(slow_site, DESKTOP), await Visitor.guest(slow_site, "Sam")
    key = (await sam.get("/api/push")).json()["key"]
    first, second, third = (push_service.phone(key) for _ in range(3))

    def is_subscribed_as(phone):
        stored = slow_site.sql("SELECT endpoint FROM game_pushsubscription")
        return stored == [(phone.subscription["endpoint"],)]

    await rosa.will_subscribe_as(first)
    await slow_table(rosa, sam)
    await rosa.end_turn.click()
    await rosa.press("Notify me")
    await until(lambda: is_subscribed_as(first))

    # As after a 410. The browser still has the dead one, until it is told to unsubscribe.
    slow_site.sql("DELETE FROM game_pushsubscription")
    await rosa.will_subscribe_as(second)
    await rosa.page.reload()
    await until(lambda: is_subscribed_as(second))

    (worker,) = rosa.page.context.service_workers
    await worker.evaluate(SUBSCRIPTION_CHANGES, third.subscription)
    await until(lambda: is_subscribed_as(third))


async def test_a_player_comes_back_to_what_they_missed_and_goes_on_to_their_next_game(site, arrive):
    zone = "Pacific/Auckland"
    rosa, sam = await arrive(site, PHONE, timezone_id=zone), await Visitor.guest(site, "Sam")
    await rosa.page.add_init_script("navigator.share = async (data) => (window.shared = data)")
    other = await slow_table(rosa, sam, "7")
    socket = await slow_table(
        rosa, sam, "1", "Penalty points: a king left in hand costs 10, other cards 1."
    )
    await rosa.end_turn.click()
    await rosa.press("Remind them")
    assert await rosa.page.evaluate("window.shared") == {
        "text": "Sam, it’s your turn at Kings Corner!",
        "url": f"{site.url}/t/{socket.code}",
    }
    await rosa.page.get_by_role("link", name="Next game").click()
    await expect(rosa.page).to_have_url(f"/t/{other.code}")

    await rosa.page.goto("/")
    waiting = rosa.page.locator("#urgent-game a")
    await expect(waiting).to_have_count(1)
    await socket.do("chat", text="Over to you")
    state = await socket.do("end")
    await expect(waiting.first).to_contain_text("1 new message")
    await axe.check(rosa)
    await waiting.first.click()
    recap = rosa.page.get_by_role("dialog", name="Since your last turn")
    await expect(recap.get_by_role("listitem")).to_have_text([re.compile("Sam.*drew a card")])
    local = datetime.fromisoformat(state["deadline"]).astimezone(ZoneInfo(zone))
    await expect(recap).to_contain_text(f"{local:%A, %b %-d, %-I:%M}")
    await axe.check(rosa)
    await rosa.press("Play my turn")
    await rosa.press("Chat, 1 unread")
    read = "SELECT 1 FROM game_seat, game_table t WHERE t.id = table_id AND code = ? AND read_line"
    await until(lambda: site.sql(read, socket.code))
    await rosa.page.reload()
    await expect(rosa.page.get_by_role("button", name="Chat", exact=True)).to_be_visible()
    await expect(recap).to_be_hidden()

    # The round ends, and the next is dealt, while she is elsewhere.
    seat = await rosa.socket(socket.code)
    await rosa.page.goto("/rules")
    await play_round(seat, socket)
    await seat.do("start")
    await rosa.page.goto(f"/t/{socket.code}")
    await expect(recap).to_contain_text(re.compile("wins? round 1"))
    await expect(recap.locator("tfoot td")).to_have_text(
        [str(s["score"]) for s in seat.state["seats"]]
    )


async def test_an_iphone_is_told_how_to_install_and_the_installed_site_knows_its_player(
    site, arrive
):
    safari, installed = await arrive(site, IPHONE), await arrive(site, IPHONE)
    await safari.page.add_init_script("delete window.PushManager")
    await safari.open_a_table("Rosa", "Take turns over days")
    await safari.press("Notify me")
    await expect(safari.page.get_by_text("Choose Add to Home Screen")).to_be_visible()
    devtools = await safari.page.context.new_cdp_session(safari.page)
    manifest = json.loads((await devtools.send("Page.getAppManifest"))["data"])

    await installed.page.add_init_script("window.matchMedia = () => ({ matches: true })")
    await installed.page.goto(manifest["start_url"])
    await expect(installed.page.get_by_text("Nobody has joined yet")).to_be_visible()


async def test_the_daily_puzzle_is_that_of_the_players_own_day(site, arrive):
    # A day apart, so that at any hour one of them differs from UTC.
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati"):
        person = await arrive(site, PHONE, timezone_id=zone)
        await person.page.goto("/puzzles")
        number = puzzles.number_for(datetime.now(ZoneInfo(zone)).date())
        await person.page.wait_for_function(
            "n => JSON.parse(document.getElementById('page')?.text ?? 0).puzzle?.number === n",
            arg=number,
        )
