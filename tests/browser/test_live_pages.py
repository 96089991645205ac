"""Each kind of page changes by itself, when the change is made in another process."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.axe import check
from tests.support.browser import DESKTOP, PHONE
from tests.support.cluster import running_cluster
from tests.support.line import Line
from tests.support.visitor import Visitor, seated

CARDS = 'data-cards="(.*?)"'
HIDE_THE_TAB = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("live")) as cluster:
        yield cluster
        assert [site.take_log() for site in cluster.sites] == ["", ""]


@pytest.fixture
async def club(cluster, arrive):
    """Rosa organizes it, through the first process. Sam has a browser, on the second."""
    rosa, sam = [await Visitor.guest(cluster.one, name) for name in ("Rosa", "Sam")]
    code = (await rosa.post("/api/clubs", json={"name": "Sunday cards"})).json()["code"]
    await sam.post(f"/api/clubs/{code}/join")
    async with Line(cluster.two) as line:
        person = await arrive(cluster.two, PHONE, base_url=line.url)
        cookies = [{"name": n, "value": v, "url": line.url} for n, v in sam.cookies.items()]
        await person.page.context.add_cookies(cookies)
        person.line = line
        yield rosa, sam, person, code


async def test_a_clubs_page_follows_everything_and_catches_up_after_a_dropped_line(cluster, club):
    rosa, sam, person, code = club
    page, path = person.page, f"/c/{code}"
    await page.goto(path)
    await page.get_by_label("Your message").fill("Half typed")
    await page.get_by_text("Invite someone").click()
    await rosa.post(f"{path}/chat", data={"text": "<b>Hello</b>", "key": "1"})
    await expect(page.get_by_role("log")).to_contain_text("<b>Hello</b>")

    person.line.flowing.clear()
    person.line.cut()
    renewed = (await rosa.post(f"{path}/renew")).headers["location"]
    person.line.flowing.set()
    await expect(page.get_by_label("The link", exact=True)).to_have_value(re.compile(renewed))
    await expect(page.get_by_role("button", name="Copy link")).to_be_visible()

    (_,), (number,) = cluster.sql("SELECT id FROM game_membership ORDER BY id")[-2:]
    await rosa.post(f"{path}/organizer", data={"number": number})
    await expect(page.get_by_role("link", name="Manage the club")).to_be_visible()
    await expect(page.get_by_label("Your message")).to_have_value("Half typed")
    await sam.post(f"{path}/organizer", data={"number": number - 1})
    await expect(page.get_by_role("link", name="Manage the club")).to_be_hidden()

    # A form that was pushed can be sent.
    await person.press("New game")
    await expect(page).to_have_url(re.compile("/t/"))
    tabs = [page, await page.context.new_page()]
    for tab in tabs:
        await tab.goto(renewed)
    await rosa.post(f"{path}/remove", data={"number": number})
    for tab in tabs:
        await expect(tab.get_by_role("button", name="Join the club")).to_be_visible()


async def test_home_the_lobby_and_any_other_page(cluster, club):
    rosa, sam, person, _ = club
    page = person.page
    await page.goto("/lobby")
    (host,) = await seated([rosa], "human", deal=False, days=1)
    await host.do("list")
    await expect(page.locator("#listed")).to_contain_text("Rosa")

    await page.goto("/")
    host, _ = await seated([rosa, sam])
    await expect(page.locator("#other-games")).to_contain_text("Rosa’s turn")
    await page.goto("/rules")
    await host.do("end")
    alert = page.locator("#game-alerts").get_by_role("link", name="Your turn")
    await expect(alert).to_have_attribute("href", f"/t/{host.code}")
    await check(person)
    await person.press("Dismiss")
    await expect(alert).to_be_hidden()

    admin = await Visitor(cluster.one).register("Admin")
    promote = "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s"
    cluster.sql(f"{promote} RETURNING 1", admin.username)
    form = (await admin.get("/admin/game/sitesettings/")).headers["location"]
    for notice in "Back at six", "":
        await admin.post(form, data={"notice": notice, "lobby": "on"})
        await expect(page.locator("#site-notice")).to_have_text(notice)
    await expect(page.locator("#site-notice")).to_be_hidden()


async def test_a_tournament_its_television_and_an_entrant_whose_only_tab_is_hidden(
    cluster, club, arrive
):
    rosa, sam, person, code = club
    called_off, event = [
        (await rosa.post(f"/api/clubs/{code}/tournaments", json={"rounds": n})).json()["code"]
        for n in (1, 2)
    ]
    await person.page.goto(f"/tournaments/{called_off}")
    await rosa.post(f"/api/tournaments/{called_off}/end")
    await expect(person.page.get_by_text("The organizer called it off")).to_be_visible()
    await expect(person.page.get_by_role("button", name="Join the tournament")).to_be_hidden()

    television = (await arrive(cluster.two, PHONE)).page
    await television.goto(f"/tournaments/{event}/tv")
    for entrant in rosa, sam, *[await Visitor.guest(cluster.one, name) for name in ("Li", "Omar")]:
        await entrant.post(f"/api/tournaments/{event}/join")
    await expect(television.get_by_text("4 players have joined")).to_be_visible()
    await person.page.goto(f"/tournaments/{event}")
    await sam.post(f"/api/tournaments/{event}/leave")
    await person.press("Join the tournament")
    await expect(person.page.get_by_text("You’re in.")).to_be_visible()

    await person.play_the_computer()
    await person.page.evaluate(HIDE_THE_TAB)
    await rosa.post(f"/api/tournaments/{event}/start")
    table = (await sam.get(f"/api/tournaments/{event}")).json()["your_table"]
    await expect(person.page).to_have_url(f"/t/{table}")

    await rosa.post(f"/c/{code}/renew")
    await expect(television.get_by_text("It may have been renewed")).to_be_visible()


async def test_three_games_move_on_the_admins_wall_which_never_gets_a_hand(cluster, arrive):
    people = [await Visitor.guest(cluster.one, f"Wall {number}") for number in range(6)]
    games = [await seated(people[first : first + 2]) for first in (0, 2, 4)]
    account = await Visitor(cluster.one).register("Watcher")
    promote = "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s"
    cluster.sql(f"{promote} RETURNING 1", account.username)
    admin, sockets, received = await arrive(cluster.two, DESKTOP), [], []
    await admin.sign_in_as_admin(account.username)
    await expect(admin.page.get_by_role("heading", name="Games in play")).to_be_visible()

    def listen(socket):
        sockets.append(socket)
        socket.on("framereceived", lambda text: received.append(json.loads(text)))

    await admin.page.goto("about:blank")
    admin.page.on("websocket", listen)
    await admin.page.goto("/admin/?q=wall")
    await expect(admin.page.locator(".small-table")).to_have_count(3)
    tiles = [admin.page.locator(".wall > div", has_text=host.code) for host, _ in games]

    for _ in range(3):
        for players, tile in zip(games, tiles, strict=True):
            mover = next(each for each in players if each.state["legal"])
            state = await mover.do(mover.state["legal"][0])
            for player in players:
                await player.until(lambda own, state=state: own["version"] == state["version"])
            held = [str(seat["cards"]) for seat in state["seats"]]
            await expect(tile.locator(".in-hand")).to_have_text(held)
            turn = state["seats"][state["turn"]]["name"]
            await expect(tile.locator("[aria-current] bdi")).to_have_text(turn)
            on_the_table = sum(min(2, len(pile)) for pile in state["piles"].values())
            await expect(tile.locator(".face")).to_have_count(on_the_table)

    pushed = "".join(frame["html"] for frame in received if frame["type"] == "parts")
    assert (len(sockets), {frame["type"] for frame in received} - {"pong"}) == (1, {"parts"})
    for players in games:
        # No card goes back from a pile to a hand, so those still held were never on the table.
        held = {card for player in players for card in player.state["hand"]}
        own = [part for part in pushed.split('<div id="wall-') if players[0].code in part]
        assert len(set(own)) > 1
        assert held.isdisjoint(re.findall(r"\w+", " ".join(re.findall(CARDS, "".join(own)))))

    await games[0][1].close()
    await expect(tiles[0].locator(".is-away bdi")).to_have_text("Wall 1")
    await check(admin)
    await games[1][0].do("chat", text="Hello")
    await admin.press(games[1][0].code)
    await expect(admin.page.locator("#chat")).to_contain_text("Hello")
    await check(admin)
    await admin.page.get_by_text("Remove", exact=True).click()
    await admin.press("Remove this line")
    await expect(admin.page.locator("#chat")).to_contain_text("Nothing has been said.")
    for path in ("table", "club", "report", "sitesettings"):
        await admin.page.goto(f"/admin/game/{path}/")
        await check(admin)
    await admin.page.goto("/admin/?q=wall")
    await tiles[2].click()
    await expect(admin.page.get_by_text("You are watching.")).to_be_visible()
