"""Four players on four sockets, for each kind of server. They make the first legal move."""

import asyncio
import json
import secrets
from contextlib import suppress
from typing import Any, Final, NamedTuple

import httpx
import msgspec
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import ClientConnection, connect

SEATS: Final = range(4)
PATIENCE_SECONDS: Final = 120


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
        self.last_text = ""
        self._readers: dict[int, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()

    async def open(self) -> None:
        await self.connect()

    async def connect(self) -> None:
        self.seen.clear()
        await asyncio.gather(*map(self._connect, SEATS))
        await self.reach(0)

    async def close(self) -> None:
        for socket in self.sockets.values():
            socket.transport.abort()
        await asyncio.gather(*self._readers.values())

    async def move(self) -> None:
        """Returns once the last seat has heard of it."""
        seat = next((seat for seat in SEATS if self.seen[seat].legal), 0)
        version, legal = self.seen[seat]
        await self.sockets[seat].send(self.write(seat, legal[0] if legal else {"type": "start"}))
        await self.reach(version + 1)

    async def reach(self, version: int) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while len(self.seen) < len(SEATS) or any(
                s.version < version for s in self.seen.values()
            ):
                self._changed.clear()
                await self._changed.wait()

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
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            proxy=None,
        )

    async def _connect(self, seat: int) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                with suppress(OSError, InvalidHandshake):
                    self.sockets[seat] = await self.dial(seat)
                    break
                await asyncio.sleep(1)
        self._readers[seat] = asyncio.create_task(self._listen(seat))

    async def _listen(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            async for text in self.sockets[seat]:
                if seen := await self.read(seat, str(text)):
                    self.seen[seat] = seen
                    self._changed.set()


class OurTable(Table):
    """One long match. Given two addresses, its seats alternate between them."""

    async def open(self) -> None:
        guests = [await self.http.post("/api/guests", json={"name": f"Bot {s}"}) for s in SEATS]
        self._bearers = [f"Bearer {guest.json()['token']}" for guest in guests]
        body = {"seats": ["human"] * len(SEATS), "rules": {"scoring": "penalty", "target": 1000}}
        made = await self.http.post(
            "/api/tables", json=body, headers={"Authorization": self._bearers[0]}
        )
        self.name = made.json()["code"]
        await self.connect()
        for seat in SEATS[1:]:
            await self.sockets[seat].send(self.write(seat, {"type": "sit"}))
            await self.reach(seat + 1)
        await self.move()

    async def dial(self, seat: int) -> ClientConnection:
        return await self.socket(seat, f"/ws/tables/{self.name}", Authorization=self._bearers[seat])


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
