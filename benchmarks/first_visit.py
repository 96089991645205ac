"""How a first visit feels on a slow phone: a 4x slower CPU, and 1.6 Mbit/s with 150 ms of delay.

python -m benchmarks.first_visit [VISITS] [LANGUAGE]
"""

import json
import os
import re
import shutil
import statistics
import sys
from collections import Counter
from gettext import translation
from tempfile import TemporaryDirectory
from typing import Any, Final

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.servers import running_site
from scripts.compile_catalogs import LOCALES

VISITS: Final = int(sys.argv[1]) if len(sys.argv) > 1 else 15
LANGUAGE: Final = sys.argv[2] if len(sys.argv) > 2 else "en"
FRAME_MS: Final = 1000 / 60
DEAL_MS: Final = 700  # the last of eleven cards lands just after this
FRAME_EVENTS: Final = "disabled-by-default-devtools.timeline.frame"
TARGETS: Final = {
    "KB to a playable table": 250,
    "KB of JavaScript": 60,
    "ms to a playable table": 2500,
    "ms from a tap to the card moving": 50,
    "% of frames dropped in the deal": 5,
}

# Notes when the hand appears. Asking for frames instead would itself keep the page busy.
WATCH_FOR_THE_HAND: Final = """
new MutationObserver((_, observer) => {
  if (!document.querySelector(".held-card")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => {
    window.dealtAt = performance.timeOrigin + performance.now();
    console.timeStamp("dealt");
  }));
}).observe(document, { childList: true, subtree: true });
"""
# Chromium's throttling delays a socket's handshake, but not its messages.
DELAY_THE_SOCKET: Final = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 150); };
"""
PRESS_ONCE_PAINTED: Final = """new PerformanceObserver((paints) => {
  const painted = paints.getEntriesByName("first-contentful-paint").length;
  if (painted) document.querySelector(".start button").click();
}).observe({ type: "paint", buffered: true })"""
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


def slow_down(page: Page) -> Counter[str]:
    """Returns the bytes received, by kind, as they arrive."""
    received: Counter[str] = Counter()
    kinds: dict[str, str] = {}

    def note_kind(event: dict[str, Any]) -> None:
        # A language's catalog is a script too, but holds only sentences.
        is_code = re.search(r"/assets/.*\.js$", event["request"]["url"])
        kinds[event["requestId"]] = "js" if is_code else "other"

    page.add_init_script(DELAY_THE_SOCKET)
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


def wait_for_a_deal(page: Page, ms: int, after: float = 0) -> None:
    """Leaves the page alone for that long, and for longer if the computer is busy."""
    for _ in range(10):
        page.wait_for_timeout(ms)
        if page.evaluate("window.dealtAt ?? 0") > after:
            return
    raise TimeoutError("No cards were dealt.")


def share_of_frames_dropped(browser: Browser, page: Page) -> float:
    """In a second deal, by the browser's own trace. Tracing the first would slow its loading."""
    first_deal = page.evaluate("dealtAt")
    browser.start_tracing(categories=["devtools.timeline", FRAME_EVENTS])
    catalog = translation("django", LOCALES, [LANGUAGE], fallback=True)
    for button in ("Menu", "New deal", "New deal"):
        page.get_by_role("button", name=catalog.gettext(button)).tap()
    wait_for_a_deal(page, 3500, after=first_deal)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    dealt = next(event["ts"] for event in events if event["name"] == "TimeStamp")
    drawn = [
        e for e in events if e["name"] == "DrawFrame" and 0 <= e["ts"] - dealt < DEAL_MS * 1000
    ]
    return max(0, 1 - len(drawn) / (DEAL_MS / FRAME_MS))


def visit(browser: Browser, url: str) -> list[float] | None:
    """One figure for each target, or None if the deal gave the player no play to time."""
    with browser.new_context(
        viewport={"width": 390, "height": 664}, has_touch=True, locale=LANGUAGE
    ) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FOR_THE_HAND)
        received = slow_down(page)
        page.goto(url, wait_until="domcontentloaded")
        began = page.evaluate("performance.timeOrigin")
        page.evaluate(PRESS_ONCE_PAINTED)
        page.wait_for_url(re.compile("/t/"), wait_until="commit")
        wait_for_a_deal(page, 2500)
        load = [received.total() / 1000, received["js"] / 1000, page.evaluate("dealtAt") - began]
        dropped = share_of_frames_dropped(browser, page)

        page.locator(".dock.your-turn, dialog.score").first.wait_for()
        if not page.locator(".held-card.playable").count():
            return None
        page.locator(".held-card.playable").first.tap()
        page.wait_for_timeout(600)
        page.evaluate(TIME_THE_TAP)
        box = page.locator(".cell.target").first.bounding_box()
        assert box
        # A bare touch and a pause, so that the driver's own checks do not compete for the CPU.
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(500)
        return [*load, page.evaluate("tapTook"), 100 * dropped]


if __name__ == "__main__":
    with TemporaryDirectory() as data, running_site(data) as site, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium"))
        )
        visits: list[list[float]] = []
        while len(visits) < VISITS:
            visits += filter(None, [visit(chromium, site.url)])
    print(f"{'':36}{'median':>8}{'worst':>8}{'target':>8}  median / target")
    for (measure, target), values in zip(TARGETS.items(), zip(*visits, strict=True), strict=True):
        median = statistics.median(values)
        print(f"{measure:36}{median:8.1f}{max(values):8.1f}{target:8}  {median / target:.2f}")
