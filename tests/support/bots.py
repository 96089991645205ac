"""Players that behave as a good client should on a bad day, and remember all they were told."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import websockets

THINKING_SECONDS = 0.15


class Bot:
    def __init__(self, sites, code, token, luck):
        self.code, self.token, self.socket = code, token, None
        self.site, self.states = None, []
        self.confirmed = {}  # the version that answered each command, by its id
        self.refused = set()
        self.unavailable = 0
        self._sites, self._luck = sites, luck
        self._ids = map(str, count())
        self._pending = None

    async def play(self):
        """Until the match is over, through whichever server will have it."""
        while not self.is_done():
            self.site = self._luck.choice(self._sites)
            url = f"ws://127.0.0.1:{self.site.port}/ws/tables/{self.code}"
            headers = {"Authorization": f"Bearer {self.token}"}
            with suppress(OSError, websockets.ConnectionClosed, websockets.InvalidMessage):
                async with websockets.connect(
                    url, additional_headers=headers, proxy=None
                ) as socket:
                    self.socket = socket
                    await self._converse()
            await asyncio.sleep(0.2)

    def cut_off(self):
        if self.socket:
            self.socket.transport.abort()

    def is_done(self):
        return self.states and self.states[-1]["phase"] == "finished" and not self._pending

    async def _converse(self):
        if self._pending:
            await self.socket.send(json.dumps(self._pending))
        has_state = False
        while not self.is_done():
            frame = json.loads(await self.socket.recv())
            if frame["type"] == "state":
                self.states.append(frame)
                has_state = True
            if self._pending and frame["reply_to"] == self._pending["id"]:
                await self._take_answer(frame)
            if has_state and not self._pending and (command := self._choose(self.states[-1])):
                self._pending = {
                    **command,
                    "version": self.states[-1]["version"],
                    "id": next(self._ids),
                }
                await asyncio.sleep(self._luck.uniform(0, 2 * THINKING_SECONDS))
                await self.socket.send(json.dumps(self._pending))

    async def _take_answer(self, frame):
        if frame.get("code") == "unavailable":
            self.unavailable += 1
            await asyncio.sleep(0.3)
            await self.socket.send(json.dumps(self._pending))
            return
        command, self._pending = self._pending, None
        if frame["type"] == "error":
            assert frame["code"] in ("stale", "illegal"), frame
            self.refused.add(command["id"])
        elif command["type"] in ("play", "move", "end", "undo"):
            self.confirmed[command["id"]] = frame["version"]

    def _choose(self, state):
        if state["phase"] == "waiting":
            if state["you"] is None:
                return {"type": "sit"}
            is_full = all(seat["name"] for seat in state["seats"])
            return {"type": "start"} if is_full and state["you"] == state["host"] else None
        if state["phase"] == "scored":
            return {"type": "next"} if state["you"] in state["waiting_for"] else None
        if state["can_undo"] and self._luck.random() < 0.05:
            return {"type": "undo"}
        return self._luck.choice(state["legal"][:2]) if state["legal"] else None
