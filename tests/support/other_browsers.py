"""Firefox and WebKit, as Debian has them, driven by their own protocols with a real mouse."""

import itertools
import json
import os
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import websockets

from tests.support.services import find, free_port
from tests.support.waiting import until

# Nothing but the site under test may be contacted.
FIREFOX_PREFERENCES = {
    "app.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,",
    "layout.frame_rate": 10,  # With no graphics card, drawing is most of its work.
}


@contextmanager
def running(command, **variables):
    environment = os.environ | variables
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def mouse_click(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox:
    """By WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids, self.context = socket, itertools.count(), None

    async def call(self, method, **parameters):
        sent = next(self._ids)
        await self._socket.send(json.dumps({"id": sent, "method": method, "params": parameters}))
        while (answer := json.loads(await self._socket.recv())).get("id") != sent:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def goto(self, url):
        await self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        ran = await self.call("script.evaluate", target={"context": self.context}, **script)
        assert ran["type"] == "success", ran
        return json.loads(ran["result"]["value"])

    async def click(self, x, y):
        await self.call("input.performActions", context=self.context, actions=mouse_click(x, y))


@asynccontextmanager
async def firefox(folder):
    port, program = free_port(), find("firefox-esr", "Firefox (the firefox-esr package)")
    lines = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_PREFERENCES.items()
    )
    (folder / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"]

    async def connect():
        with suppress(OSError, websockets.InvalidHandshake):
            url = f"ws://127.0.0.1:{port}/session"
            return await websockets.connect(url, proxy=None, max_size=None)

    with running([program, *options], HOME=str(folder)):
        async with await until(connect, 60) as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            browser.context = (await browser.call("browsingContext.create", type="tab"))["context"]
            size = {"width": 390, "height": 664}
            await browser.call(
                "browsingContext.setViewport", context=browser.context, viewport=size
            )
            yield browser


class WebKit:
    """By WebDriver."""

    def __init__(self, client):
        self._client, self.session = client, ""

    async def call(self, path, **body):
        response = await self._client.post(f"/session{self.session}{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json()["value"]

    async def goto(self, url):
        await self.call("/url", url=url)

    async def evaluate(self, expression):
        return await self.call("/execute/sync", script=f"return ({expression})", args=[])

    async def click(self, x, y):
        await self.call("/actions", actions=mouse_click(x, y))


@asynccontextmanager
async def webkit(folder):
    port, package = free_port(), "WebKit (the webkit2gtk-driver package)"
    driver, screen = find("WebKitWebDriver", package), find("xvfb-run", "xvfb and xauth")
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser"), None) or pytest.skip(
        package
    )
    arguments = ["--automation", "--geometry=390x720"]  # A phone's pixels are quicker to draw.
    options = {"webkitgtk:browserOptions": {"binary": str(program), "args": arguments}}
    variables = {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    address = {"base_url": f"http://127.0.0.1:{port}", "trust_env": False, "timeout": 60}
    with running([screen, "--auto-servernum", driver, f"--port={port}"], **variables):
        async with httpx.AsyncClient(**address) as client:

            async def is_ready():
                with suppress(httpx.TransportError):
                    return await client.get("/status")

            await until(is_ready, 60)
            browser = WebKit(client)
            made = await browser.call("", capabilities={"alwaysMatch": options})
            browser.session = f"/{made['sessionId']}"
            yield browser
