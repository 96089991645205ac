"""Four players on four sockets, for each kind of server. They make the first legal move."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Final, NamedTuple

import httpx
import msgspec
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.moves import guests
from benchmarks.servers import Server

SEATS: Final = range(4)
TIMEOUT_SECONDS: Final = 120
# As in the browser's socket transport, at its least patient.
HANDSHAKE_SECONDS, SILENCE_SECONDS = 15, 2
BROWSER_HEADERS: Final = {
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US,en;q=0.9",
    "Cache-Control": "no-cache",
    "Pragma": "no-cache",
}


class Seen(NamedTuple):
    version: int
    legal: list[dict[str, Any]]


class Table:
    """The relay's table. The others differ in how they are set up, and in their frames."""

    def __init__(self, http: httpx.AsyncClient, urls: list[str]) -> None:
        self.http = http
        self.urls = urls
        self.name = secrets.token_hex(4)
        self.sockets: dict[int, ClientConnection] = {}
        self.seen: dict[int, Seen] = {}
        self.heard_at: dict[int, float] = {}
        self.last_text = ""
        self._readers: dict[int, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()

    @classmethod
    def prepare(cls, server: Server, count: int) -> None:
        """Called once, before that many tables are opened."""

    async def open(self) -> None:
        await self.connect()

    async def connect(self) -> None:
        self.seen.clear()
        await asyncio.gather(*map(self._connect, SEATS))

    async def close(self) -> None:
        for socket in self.sockets.values():
            socket.transport.abort()
        await asyncio.gather(*self._readers.values())

    async def reload(self, seat: int) -> None:
        await self.sockets[seat].close()
        await self._readers[seat]
        del self.seen[seat]
        await self._connect(seat)

    async def move(self) -> None:
        """Returns once the last seat has heard of it."""
        seat = next((seat for seat in SEATS if self.seen[seat].legal), 0)
        version, legal = self.seen[seat]
        await self.sockets[seat].send(self.write(seat, legal[0] if legal else {"type": "start"}))
        await self.reach(version + 1)

    async def reach(self, version: int) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self._until(lambda: all(seen.version >= version for seen in self.seen.values()))

    def write(self, seat: int, action: dict[str, Any]) -> str:
        return json.dumps(
            {**action, "version": self.seen[seat].version, "id": secrets.token_hex(12)}
        )

    async def read(self, seat: int, text: str) -> Seen | None:
        frame = msgspec.json.decode(text)
        assert frame["type"] != "error", frame
        if frame["type"] != "state":
            return None
        self.last_text = text
        return Seen(frame["version"], frame["legal"])

    async def dial(self, seat: int) -> ClientConnection:
        return await self.socket(seat, f"/{self.name}")

    async def socket(self, seat: int, path: str, **headers: str) -> ClientConnection:
        return await connect(
            self.urls[seat % len(self.urls)].replace("http", "ws") + path,
            additional_headers=headers,
            compression=None,
            open_timeout=None,
            ping_interval=None,
            proxy=None,
        )

    async def _connect(self, seat: int) -> None:
        """Gives up on a silent server, and tries again, when a browser would."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                with suppress(OSError, InvalidHandshake, ConnectionClosed):
                    return await self._try_to_connect(seat)
                await asyncio.sleep(1)

    async def _try_to_connect(self, seat: int) -> None:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            self.sockets[seat] = await self.dial(seat)
        self._readers[seat] = asyncio.create_task(self._listen(seat))
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._until(lambda: seat in self.seen)
        except TimeoutError:
            self._readers[seat].cancel()
            self.sockets[seat].transport.abort()
            raise

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _listen(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            async for text in self.sockets[seat]:
                self.heard_at[seat] = time.monotonic()
                if seen := await self.read(seat, str(text)):
                    self.seen[seat] = seen
                    self._changed.set()


class OurTable(Table):
    """One long match. Given two addresses, its seats alternate between them."""

    # With sessions, as in browsers. A bot's token is quicker to check.
    unused_sessions: ClassVar[list[str]] = []

    @classmethod
    def prepare(cls, server: Server, count: int) -> None:
        cls.unused_sessions = guests.session_keys(server, count * len(SEATS))

    async def open(self) -> None:
        token = secrets.token_hex(16)
        cookies = (f"kings_corner_session={self.unused_sessions.pop()}" for _ in SEATS)
        self.headers = [
            {"Cookie": f"kings_corner_csrf={token}; {cookie}", "X-CSRFToken": token}
            for cookie in cookies
        ]
        body = {"seats": ["human"] * len(SEATS), "rules": {"scoring": "penalty", "target": 1000}}
        made = await self.http.post("/api/tables", json=body, headers=self.headers[0])
        self.name = made.json()["code"]
        await self.connect()
        for seat in SEATS[1:]:
            await self.sockets[seat].send(self.write(seat, {"type": "sit"}))
            await self.reach(seat + 1)
        await self.move()

    async def dial(self, seat: int) -> ClientConnection:
        own = {"Cookie": self.headers[seat]["Cookie"], "Origin": self.urls[seat % len(self.urls)]}
        socket = await self.socket(seat, f"/ws/tables/{self.name}", **own, **BROWSER_HEADERS)
        subscribe = {"type": "subscribe", "id": "1", "feeds": ["alerts"], "table": self.name}
        await socket.send(json.dumps(subscribe))
        return socket

    async def reload(self, seat: int) -> None:
        page = await self.http.get(f"/t/{self.name}", headers=self.headers[seat])
        page.raise_for_status()
        await super().reload(seat)


class PeerTable(Table):
    """Speaks Socket.IO by hand, so that one program drives every server."""

    GAME: Final = "/kings-corner"

    async def open(self) -> None:
        made = await self.http.post(f"/games{self.GAME}/create", json={"numPlayers": len(SEATS)})
        self.name = made.json()["matchID"]
        self._credentials = []
        for seat in SEATS:
            body = {"playerID": str(seat), "playerName": f"Bot {seat}"}
            joined = await self.http.post(f"/games{self.GAME}/{self.name}/join", json=body)
            self._credentials.append(joined.json()["playerCredentials"])
        await self.connect()

    async def dial(self, seat: int) -> ClientConnection:
        socket = await self.socket(seat, "/socket.io/?EIO=4&transport=websocket")
        for message in (
            f"40{self.GAME},",
            self._event("sync", self.name, str(seat), self._credentials[seat]),
        ):
            await socket.recv()
            await socket.send(message)
        return socket

    def write(self, seat: int, action: dict[str, Any]) -> str:
        player = {"playerID": str(seat), "credentials": self._credentials[seat]}
        move = {
            "type": "MAKE_MOVE",
            "payload": {"type": action["type"], "args": [action], **player},
        }
        return self._event("update", move, self.seen[seat].version, self.name, str(seat))

    async def read(self, seat: int, text: str) -> Seen | None:
        if text == "2":
            await self.sockets[seat].send("3")
            return None
        kind, _, news, *_ = msgspec.json.decode(text.partition(",")[2])
        if kind not in ("sync", "update"):
            return None
        state = news.get("state", news)
        return Seen(state["_stateID"], state["G"]["legal"])

    def _event(self, *parts: object) -> str:
        return f"42{self.GAME},{json.dumps(parts)}"
