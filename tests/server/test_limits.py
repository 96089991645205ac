"""Past a limit the answer is quick and clear, and other tables do not notice."""

import asyncio
import json
import socket
from contextlib import suppress

import pytest
import websockets

from game.common import limits
from tests.support.player import play_round
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.waiting import until


@pytest.fixture(scope="module")
async def guarded(tmp_path_factory):
    variables = {"KINGS_CORNER_RATE_LIMITS": "on", "KINGS_CORNER_TRUSTED_PROXIES": "127.0.0.1"}
    async with Site(tmp_path_factory.mktemp("limits"), **variables) as site:
        yield site


@pytest.fixture
async def site(guarded):
    """Another table plays a round meanwhile."""
    bystanders = asyncio.create_task(play_round(*await guarded.game(["human", "human"])))
    yield guarded
    assert (await bystanders)["phase"] == "finished"
    await guarded.hang_up()
    assert guarded.take_log() == ""


def coming_from(address):
    return {"X-Forwarded-For": address}


async def test_one_network_has_only_so_many_sockets_even_with_many_ipv6_addresses(site):
    (host,) = await site.game(["human", "smart"])
    sockets = [
        await site.connect(host.code, headers=coming_from(f"2001:db8::{number:x}"))
        for number in range(limits.OPEN_SOCKETS.most + 1)
    ]
    assert [each.frames[0].get("code") for each in sockets[-2:]] == [None, "rate_limited"]
    assert await until(lambda: sockets[-1].socket.close_code) == 4429
    assert (await site.connect(host.code, headers=coming_from("2001:db8:0:1::1"))).state

    await sockets[0].close()

    async def is_let_in():
        return (await site.connect(host.code, headers=coming_from("2001:db8::1"))).state

    await until(is_let_in)


async def test_guessing_codes_stops_even_right_guesses_but_not_those_already_seated(site):
    (host,) = await site.game(["human", "smart"])
    guesser = coming_from("10.0.0.1")
    for number in range(limits.WRONG_CODES.most // 3):
        assert (await site.request("GET", "/t/CCCCCC", headers=guesser)).status_code == 404
        assert (await site.request("GET", "/join?code=CCCCCC", headers=guesser)).status_code == 404
        assert (await site.connect("CCCCCC", headers=guesser)).frames[0]["code"] == "not_found", (
            number
        )

    for path in ("", "/qr.svg", "/deals", "/rounds/1"):
        page = await site.request("GET", f"/t/{host.code}{path}", headers=guesser)
        assert (page.status_code, "Too many wrong table codes" in page.text) == (429, True)
    assert (await site.connect(host.code, headers=guesser)).frames[0]["code"] == "rate_limited"
    assert (await site.connect(host.code, host.token, headers=guesser)).state["you"] == 0


async def test_rematches_count_as_new_tables(site):
    (host,) = await site.game(["human", "smart"])
    host = await site.connect(host.code, host.token, headers=coming_from("10.0.0.2"))
    answers = [await host.ask("rematch") for _ in range(limits.TABLES.most + 1)]
    assert [answer.get("code") for answer in answers[-2:]] == [None, "rate_limited"]


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 10000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"1000\r\n" + b"x" * 0x1000 + b"\r\n") * 17,
    ],
    ids=["declared", "chunked"],
)
async def test_a_body_past_the_limit_is_refused_before_it_has_arrived(site, start):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(b"POST /api/guests HTTP/1.1\r\nHost: localhost\r\n" + start)
    assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 413")
    assert "at most 65536 bytes" in json.loads(await reader.readuntil(b"}"))["message"]
    writer.close()


async def test_a_flood_of_commands_closes_the_socket_and_says_why(site):
    (host,) = await site.game(["human", "smart"])
    flooder = await site.connect(host.code, headers=coming_from("10.0.0.3"))
    with suppress(websockets.ConnectionClosed):
        for _ in range(15_000):
            await flooder.socket.send('{"type": "ping", "id": "p"}')
    assert await until(lambda: flooder.socket.close_code) == 4429
    assert "Too many commands" in flooder.socket.close_reason


async def test_a_slow_reader_is_let_go_and_its_table_plays_on(tmp_path):
    async with Site(tmp_path) as site:
        host, friend = await site.game(["human", "human"])
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", site.port))
        slow = await site.connect(host.code, friend.token, sock=line)
        await friend.close()
        slow.socket.transport.pause_reading()

        # Long lines of chat make big frames, and every one of them goes to the slow reader too.
        for _ in range(1000):
            await host.do("chat", text="🂡" * 280)
            if host.latest("company")["present"] == [0]:
                break
        await host.until_told("company", lambda frame: frame["present"] == [0])
        slow.socket.transport.resume_reading()
        assert "backlog" in site.metrics()


async def test_a_family_at_home_is_nowhere_near_any_limit(site):
    family = [await Visitor.guest(site, "Relative") for _ in range(6)]
    code = await family[0].table(["human"] * 6)
    for relative in family:
        assert (await relative.get("/t/CCCCCC")).status_code == 404
        for _ in range(3):
            assert (await (await relative.connect(code)).do("sit"))["you"] is not None
