"""Who is let in: hosts, origins, tokens, proxies and limits."""

import socket

import pytest
import websockets
from websockets import InvalidStatus

from game.common import limits
from tests.support.player import play_round
from tests.support.site import Site


async def cookie_table(site):
    async with site.browser() as browser:
        await browser.get("/")
        form = {"csrfmiddlewaretoken": browser.cookies["kings_corner_csrf"], "name": "Rosa"}
        code = (await browser.post("/play/friends", data=form)).headers["location"][3:]
        return code, {"Cookie": f"kings_corner_session={browser.cookies['kings_corner_session']}"}


async def test_a_cookie_opens_a_socket_only_from_the_sites_own_origin(site):
    code, cookie = await cookie_table(site)
    assert (await site.connect(code, headers=cookie, origin=site.url)).state["you"] == 0
    for origin in (None, "null", "http://127.0.0.1:1", "https://elsewhere.example"):
        with pytest.raises(InvalidStatus, match=r"40[03]"):
            await site.connect(code, headers=cookie, origin=origin)


async def test_a_token_needs_no_origin_but_must_be_real(site):
    token = await site.guest()
    code = await site.table(token, ["human", "smart"])
    assert (await site.connect(code, token, origin="https://elsewhere.example")).state["you"] == 0
    with pytest.raises(InvalidStatus, match="403"):
        await site.connect(code, "wrong")


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.1.20:8000", 200),
        ("[::1]:8000", 200),
        (socket.gethostname(), 200),
        ("elsewhere.example", 400),
        ("127.0.0.1.elsewhere.example", 400),
    ],
)
async def test_pages_answer_only_to_this_machines_names(site, host, status):
    assert (await site.request("GET", "/healthz", headers={"Host": host})).status_code == status


async def test_sockets_answer_only_to_this_machines_names(site):
    code, cookie = await cookie_table(site)
    connection = socket.create_connection(("127.0.0.1", site.port))
    with connection, pytest.raises(InvalidStatus, match="403"):
        await websockets.connect(
            f"ws://elsewhere.example/ws/tables/{code}",
            sock=connection,
            origin="http://elsewhere.example",
            additional_headers=cookie,
        )


async def test_a_public_url_is_an_allowed_host_and_origin_with_secure_cookies(tmp_path):
    async with Site(tmp_path, KINGS_CORNER_PUBLIC_URL=" https://Cards.example.org:443/") as site:
        home = await site.request("GET", "/", headers={"Host": "cards.example.org"})
        assert "Secure" in home.headers["set-cookie"]
        body = {"seats": ["human", "human"]}
        made = (await site.request("POST", "/api/tables", await site.guest(), json=body)).json()
        assert made["url"] == f"https://cards.example.org/t/{made['code']}"
        visitor = await site.connect(made["code"], origin="https://cards.example.org")
        assert visitor.state["phase"] == "waiting"


async def flood_guests(site, forwarded_for):
    """Whether a flood of new guests from the given addresses is refused."""
    async with site.browser() as client:
        # Twice the limit, in case the count starts again midway.
        for number in range(2 * limits.GUESTS.most + 1):
            headers = {"X-Forwarded-For": forwarded_for(number)}
            answer = await client.post("/api/guests", json={"name": "A"}, headers=headers)
            if answer.status_code != 201:
                return (answer.status_code, answer.json()["code"]) == (429, "rate_limited")
    return False


async def test_a_family_hits_no_limit_and_a_flood_does(tmp_path):
    async with Site(tmp_path, KINGS_CORNER_RATE_LIMITS="on") as site:
        host, *others = await site.game(["human"] * 6)
        assert await flood_guests(site, lambda number: f"10.0.0.{number}")

        flooder = await site.connect(host.code)
        for _ in range(2 * limits.COMMANDS.most + 1):
            await flooder.socket.send('{"type": "ping", "id": "p"}')
        await flooder.wait_for(lambda: any(f.get("code") == "rate_limited" for f in flooder.frames))
        assert (await play_round(host, *others))["phase"] == "finished"


async def test_behind_a_trusted_proxy_limits_apply_to_the_real_client(tmp_path):
    variables = {
        "KINGS_CORNER_RATE_LIMITS": "on",
        "KINGS_CORNER_TRUSTED_PROXIES": "127.0.0.0/8, ::1",
    }
    async with Site(tmp_path, **variables) as site:
        assert await flood_guests(site, lambda forged: f"10.0.0.{forged}, 10.1.1.1")
        neighbor = {"X-Forwarded-For": "10.1.1.2"}
        answer = await site.request("POST", "/api/guests", headers=neighbor, json={"name": "B"})
        assert answer.status_code == 201
