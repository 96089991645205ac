"""A program at a table, over a real socket."""

import asyncio
import json
import secrets
from contextlib import suppress

import websockets


class Player:
    def __init__(self, socket, code, token):
        self.socket = socket
        self.code = code
        self.token = token
        self.frames = []
        self.state = None
        self._changed = asyncio.Condition()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, site, code, token, headers=None, **options):
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        url = f"ws://127.0.0.1:{site.port}/ws/tables/{code}"
        socket = await websockets.connect(url, additional_headers=headers, proxy=None, **options)
        player = cls(socket, code, token)
        await player.wait_for(lambda: player.frames)
        return player

    @property
    def states(self):
        return [frame for frame in self.frames if frame["type"] == "state"]

    def latest(self, kind):
        return next((frame for frame in reversed(self.frames) if frame["type"] == kind), None)

    async def until_told(self, kind, condition=bool, seconds=20):
        """Wait until the latest frame of a kind meets a condition."""
        await self.wait_for(lambda: self.latest(kind) and condition(self.latest(kind)), seconds)
        return self.latest(kind)

    async def close(self):
        await self.socket.close()
        await self._reader

    async def wait_for(self, condition, seconds=20):
        async with asyncio.timeout(seconds), self._changed:
            return await self._changed.wait_for(condition)

    async def until(self, condition, seconds=20):
        await self.wait_for(lambda: condition(self.state), seconds)
        return self.state

    async def send_raw(self, frame, reply_to):
        seen = len(self.frames)
        await self.socket.send(frame)

        def answers():
            later = self.frames[seen:]
            if reply_to is None:
                return [each for each in later if each["type"] == "error"]
            return [each for each in later if each["reply_to"] == reply_to]

        return (await self.wait_for(answers))[0]

    async def ask(self, command, **fields):
        """Send a type or an entry of `legal`, and return the answer. Adds an id and a version."""
        command = {"type": command} if isinstance(command, str) else command
        command = {
            "id": secrets.token_hex(6),
            "version": self.state["version"],
            **command,
            **fields,
        }
        return await self.send_raw(json.dumps(command), command["id"])

    async def do(self, command, **fields):
        answer = await self.ask(command, **fields)
        assert answer["type"] != "error", answer
        return answer

    async def refusal(self, command, **fields):
        answer = await self.ask(command, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def play_round(self):
        """Take the first legal action at every turn, until the round ends."""
        while (await self.until(lambda s: s["legal"] or s["phase"] != "playing"))["legal"]:
            await self.do(self.state["legal"][0])
        return self.state

    async def _read(self):
        with suppress(websockets.ConnectionClosed):
            async for text in self.socket:
                async with self._changed:
                    self.frames.append(json.loads(text))
                    if self.frames[-1]["type"] == "state":
                        self.state = self.frames[-1]
                    self._changed.notify_all()


async def play_round(*players):
    return (await asyncio.gather(*(player.play_round() for player in players)))[0]


def position(state):
    """A state frame without the parts that tell how it arrived."""
    return {key: state[key] for key in state.keys() - {"reply_to", "events", "history"}}
