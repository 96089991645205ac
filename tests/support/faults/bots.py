"""Players that behave as a good client should on a bad day, and remember all they were told."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import websockets

THINKING_SECONDS = 0.15
GAME_FIELDS = ("phase", "round", "turn", "hand", "stock", "piles", "legal", "results", "winners")


class View(NamedTuple):
    """What is kept of a state. A long run's states would not fit in memory whole."""

    version: int
    you: int | None
    game_hash: int


def view_of(state):
    game = json.dumps([state[name] for name in GAME_FIELDS], sort_keys=True)
    return View(state["version"], state["you"], hash(game))


class Bot:
    def __init__(self, sites, code, token, luck, can_connect):
        self.code, self.token, self.socket = code, token, None
        self.site, self.state, self.views = None, None, []
        self.confirmed = {}  # the version that answered each command, by its id
        self.refused = set()
        self.unavailable = 0
        self._sites, self._luck, self._can_connect = sites, luck, can_connect
        self._ids = map(str, count())
        self._pending = None

    async def play(self):
        """Until the match is over."""
        await self._attend(stays=True)

    async def visit(self):
        """Until there is nothing to do for now, as in a slow game."""
        await self._attend(stays=False)

    async def _attend(self, stays):
        """Through whichever server will have it."""
        while not self.is_done():
            await self._can_connect.wait()
            self.site = self._luck.choice(self._sites)
            url = f"ws://127.0.0.1:{self.site.port}/ws/tables/{self.code}"
            headers = {"Authorization": f"Bearer {self.token}"}
            with suppress(OSError, websockets.ConnectionClosed, websockets.InvalidMessage):
                async with websockets.connect(
                    url, additional_headers=headers, proxy=None
                ) as socket:
                    self.socket = socket
                    await self._converse(stays)
                    return
            await asyncio.sleep(0.2)

    def cut_off(self):
        self.socket.transport.abort()

    def is_connected(self):
        return self.socket and self.socket.state is websockets.State.OPEN

    def is_done(self):
        return self.state and self.state["phase"] == "finished" and not self._pending

    async def _converse(self, stays):
        if self._pending:
            await self.socket.send(json.dumps(self._pending))
        has_state = False
        while not self.is_done():
            frame = json.loads(await self.socket.recv())
            if frame["type"] == "state":
                self.state = frame
                self.views.append(view_of(frame))
                has_state = True
            if self._pending and frame["reply_to"] == self._pending["id"]:
                await self._take_answer(frame)
            if not has_state or self._pending:
                continue
            if command := self._choose(self.state):
                self._pending = {
                    **command,
                    "version": self.state["version"],
                    "id": next(self._ids),
                }
                await asyncio.sleep(self._luck.uniform(0, 2 * THINKING_SECONDS))
                await self.socket.send(json.dumps(self._pending))
            elif not stays:
                return

    async def _take_answer(self, frame):
        if frame.get("code") == "unavailable":
            self.unavailable += 1
            await asyncio.sleep(0.3)
            await self.socket.send(json.dumps(self._pending))
            return
        command, self._pending = self._pending, None
        if frame["type"] == "error":
            assert frame["code"] in ("stale", "illegal", "not_your_turn"), frame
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
        if state["phase"] == "playing" and state["seats"][state["you"]]["stand_in"]:
            return {"type": "sit"}
        if state["can_undo"] and self._luck.random() < 0.05:
            return {"type": "undo"}
        return self._luck.choice(state["legal"][:2]) if state["legal"] else None
