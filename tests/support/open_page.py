"""A page that someone has open, as its script would keep it current, but with no browser."""

import asyncio
import json
import re
from contextlib import suppress

import websockets


class OpenPage:
    def __init__(self, socket):
        self.socket, self.notice, self.is_refused = socket, "", False
        self.parts = {}  # each feed's latest HTML, by the id of its first part
        self.received = 0
        self.changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, visitor, path, site=None):
        """Returns once every feed has been sent. `site` is the process to connect to."""
        html, site = (await visitor.get(path)).raise_for_status().text, site or visitor.site
        feeds = sorted(set(re.findall('data-feed="(.*?)"', html)))
        socket = await websockets.connect(
            f"ws://127.0.0.1:{site.port}/ws/page",
            additional_headers=visitor.headers,
            origin=site.url,
            proxy=None,
            ping_interval=None,
        )
        page = cls(socket)
        await page.subscribe(feeds)
        await page.until(lambda: page.received >= len(feeds))
        return page

    async def subscribe(self, feeds):
        await self.socket.send(json.dumps({"type": "subscribe", "id": "1", "feeds": feeds}))

    @property
    def html(self):
        return "".join(self.parts.values())

    async def until(self, condition, seconds=20):
        async with asyncio.timeout(seconds):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    async def shows(self, text, seconds=20):
        await self.until(lambda: text in self.html, seconds)

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        with suppress(websockets.ConnectionClosed):
            async for text in self.socket:
                frame = json.loads(text)
                if frame["type"] == "notice":
                    self.notice = frame["text"]
                elif frame["type"] == "parts" and frame["html"] is None:
                    self.is_refused = True
                elif frame["type"] == "parts":
                    self.parts[re.search('id="(.*?)"', frame["html"])[1]] = frame["html"]
                    self.received += 1
                self.changed.set()
