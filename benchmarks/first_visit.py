"""How a first visit feels on a slow phone: a 4x slower CPU, and 1.6 Mbit/s with 150 ms of delay."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from playwright.sync_api import Browser, Page, sync_playwright

VISITS: Final = 9
FRAME_MS: Final = 1000 / 60
DEAL_MS: Final = 900
TARGETS: Final = {
    "KB to a playable table": 250,
    "KB of JavaScript": 60,
    "ms to a playable table": 2500,
    "ms from a tap to the card moving": 50,
    "% of frames dropped in the deal": 5,
}

# Notes the time of every frame, and of the first one with cards in hand.
WATCH_FRAMES: Final = """
window.frames_ = [];
requestAnimationFrame(function note(time) {
  if (window.dealtAt || document.querySelector(".held-card")) frames_.push(time);
  if (frames_.length) window.dealtAt ??= performance.timeOrigin + performance.now();
  requestAnimationFrame(note);
});
"""
# From the finger lifting, to the end of the first frame in which the card is bound for its pile.
TIME_THE_TAP: Final = """() => {
  const card = document.querySelector(".card.selected");
  const before = card.style.transform;
  window.tapTook = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
    requestAnimationFrame(function look() {
      if (card.style.transform === before) return requestAnimationFrame(look);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp);
      port2.postMessage(null);
    });
  }, { capture: true, once: true }));
}"""


@contextmanager
def running_site() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "manage.py", "serve", "--port", "0", "--data-dir", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield re.findall(r"http\S+", server.stdout.readline())[0]
            finally:
                server.kill()


def slow_down(page: Page) -> Counter[str]:
    """Returns the bytes received, by kind, as they arrive."""
    received: Counter[str] = Counter()
    kinds: dict[str, str] = {}

    def note_kind(event: dict[str, Any]) -> None:
        kinds[event["requestId"]] = "js" if event["request"]["url"].endswith(".js") else "other"

    session = page.context.new_cdp_session(page)
    session.on("Network.requestWillBeSent", note_kind)
    session.on(
        "Network.loadingFinished",
        lambda event: received.update({kinds[event["requestId"]]: event["encodedDataLength"]}),
    )
    session.on(
        "Network.webSocketFrameReceived",
        lambda event: received.update(other=len(event["response"]["payloadData"])),
    )
    session.send("Network.enable")
    speed = {"downloadThroughput": 200_000, "uploadThroughput": 93_750}
    session.send("Network.emulateNetworkConditions", {"offline": False, "latency": 150, **speed})
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return received


def visit(browser: Browser, url: str) -> list[float] | None:
    """One figure for each target, or None if the deal gave the player no play to time."""
    with browser.new_context(viewport={"width": 390, "height": 664}, has_touch=True) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FRAMES)
        received = slow_down(page)
        page.goto(url)
        began = page.evaluate("performance.timeOrigin")
        page.get_by_role("button", name="Play the computer").tap()
        page.locator(".held-card").first.wait_for()
        page.wait_for_timeout(DEAL_MS + 100)
        kilobytes = [received.total() / 1000, received["js"] / 1000]
        dealt_at, frames = page.evaluate("[dealtAt, frames_]")
        drawn = [time for time in frames if time <= frames[0] + DEAL_MS]
        dropped = 1 - (len(drawn) - 1) / round((drawn[-1] - drawn[0]) / FRAME_MS)

        page.locator(".banner", has_text=re.compile("Your turn|Game over")).wait_for()
        if not page.locator(".held-card.playable").count():
            return None
        page.locator(".held-card.playable").first.tap()
        page.wait_for_timeout(300)
        page.evaluate(TIME_THE_TAP)
        page.locator(".cell.target").first.tap()
        return [*kilobytes, dealt_at - began, page.evaluate("tapTook"), 100 * dropped]


if __name__ == "__main__":
    with running_site() as site, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium"))
        )
        visits: list[list[float]] = []
        while len(visits) < VISITS:
            visits += filter(None, [visit(chromium, site)])
    print(f"{'':36}{'median':>8}{'worst':>8}{'target':>8}  median / target")
    for (measure, target), values in zip(TARGETS.items(), zip(*visits, strict=True), strict=True):
        median = statistics.median(values)
        print(f"{measure:36}{median:8.1f}{max(values):8.1f}{target:8}  {median / target:.2f}")
