"""A bad line between a browser and a site: a TCP relay on loopback."""

import asyncio
import re
from contextlib import suppress

# What Caddy answers when the site behind it is stopped.
NO_UPSTREAM = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Line:
    def __init__(self, site, delay=0.0, passes_websockets=True, hides_cookies=False):
        """`delay` is added to every round trip."""
        self._site = site
        self._delay = delay / 2
        self._passes_websockets = passes_websockets
        self._hides_cookies = hides_cookies
        self._connections = set()
        self._dead = set()
        self.flowing = asyncio.Event()
        self.flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._connections:
            writer.transport.abort()

    def go_dead(self):
        """Drop everything on the connections now open, without closing them."""
        self._dead |= self._connections

    async def _relay(self, from_browser, to_browser):
        try:
            from_site, to_site = await asyncio.open_connection("127.0.0.1", self._site.port)
        except ConnectionRefusedError:
            await from_browser.read(65536)
            to_browser.write(NO_UPSTREAM)
            to_browser.close()
            return
        self._connections |= {to_browser, to_site}
        await asyncio.gather(self._carry(from_browser, to_site), self._carry(from_site, to_browser))

    async def _carry(self, reader, writer):
        loop, queue = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - loop.time())
                await self.flowing.wait()
                if writer not in self._dead:
                    writer.write(item[1])
            if writer not in self._dead:
                writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if not self._passes_websockets:
                    data = data.replace(b"Upgrade: websocket\r\n", b"")
                if self._hides_cookies:
                    data = re.sub(rb"(?i)(\r\nset-cookie: [^\r]*)", rb"\1; HttpOnly", data)
                queue.put_nowait((loop.time() + self._delay, data))
        queue.put_nowait((0, b""))
        await delivering
