"""Odd handshakes get an answer and leave the log alone, and real failures reach it."""

import asyncio

import pytest

from tests.support.site import Site, patched
from tests.support.waiting import until

USUAL = {
    "Host": "localhost",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}
BROKEN_SOCKETS = patched("""
from autobahn.twisted.websocket import WebSocketAdapterProtocol
WebSocketAdapterProtocol.connectionLost = lambda *_: 1 / 0
""")


async def status_of_handshake(site, changes):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    headers = "".join(f"{name}: {value}\r\n" for name, value in (USUAL | changes).items())
    writer.write(f"GET /ws/lessons/1/0 HTTP/1.1\r\n{headers}\r\n".encode())
    status = int((await reader.readline()).split()[1])
    writer.close()
    await writer.wait_closed()
    # By the time that this is answered, the server has seen the socket close.
    await site.guest()
    return status


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"Sec-WebSocket-Key": "short"}, 400),
        ({"Sec-WebSocket-Version": "99"}, 400),
        ({"Authorization": "Bearer wrong"}, 403),
        ({"Sec-WebSocket-Protocol": "é"}, 101),
        ({"Upgrade": "none", "Daphne-Root-Path": "é"}, 404),
    ],
)
async def test_an_odd_handshake_is_answered_and_not_logged(site, changes, status):
    assert await status_of_handshake(site, changes) == status
    assert site.take_log() == ""


async def test_an_exception_in_a_connection_is_logged(tmp_path):
    async with Site(tmp_path, command=BROKEN_SOCKETS) as site:
        assert await status_of_handshake(site, {}) == 101
        assert await until(lambda: "ZeroDivisionError" in (site.folder / "log").read_text())
