"""`serve --share`, with stand-ins for the tunnels' programs and a real proxy."""

import asyncio
import os
import re
import signal
import socket
from datetime import UTC, datetime, timedelta

import httpx
import numpy
import psutil
import pytest
import websockets
import zxingcpp

from game.server import terminal_qr
from tests.support.site import Site, patched
from tests.support.tunnel_programs import APPROVAL, FUNNEL
from tests.support.visitor import Visitor
from tests.support.waiting import until


def scan(output, foreground, background):
    """What a camera reads from a terminal whose own colors are these levels of gray."""
    rows = []
    for line in (line for line in output.splitlines() if line.startswith("\x1b")):
        ink, paper, top, bottom = foreground, background, [], []
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            for layer, color in re.findall(r"([34])8;5;(\d+)", codes):
                gray = {"16": 0, "231": 255}[color]
                ink, paper = (gray, paper) if layer == "3" else (ink, gray)
            if character:
                top.append(ink if character in "▀█" else paper)
                bottom.append(ink if character in "▄█" else paper)
        rows += [top, bottom]
    screen = numpy.pad(numpy.array(rows, numpy.uint8), 4, constant_values=background)
    found = zxingcpp.read_barcode(screen.repeat(6, 0).repeat(6, 1), try_invert=False)
    return found and found.text


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
@pytest.mark.parametrize("colors", [(0, 255), (200, 0)], ids=["light", "dark"])
def test_the_qr_code_scans_on_any_terminal(encoding, colors):
    drawn = terminal_qr.draw(FUNNEL, encoding)
    assert scan(drawn, *colors) == FUNNEL
    assert encoding == "utf-8" or drawn.isascii()


async def test_one_address_is_printed_and_a_distant_guest_plays_through_it(tunnels):
    async with tunnels.site("--share") as site:
        assert re.findall(r"https?://\S+", site.output) == [FUNNEL, site.setup_link]
        assert scan(site.output, 200, 0) == FUNNEL

        home = await tunnels.request("GET", f"{FUNNEL}/")
        # Sent only if the proxy is trusted to say that the visit came by HTTPS.
        assert "strict-transport-security" in home.headers
        token = home.cookies["kings_corner_csrf"]
        browser = {"Origin": FUNNEL, "Cookie": f"kings_corner_csrf={token}", "X-CSRFToken": token}
        made = await tunnels.request("POST", f"{FUNNEL}/play/computer", browser)
        cookie = next(c for c in made.headers.get_list("set-cookie") if "session" in c)
        assert "Secure" in cookie
        path = made.headers["location"].removesuffix("#deal")
        assert f'"url": "{FUNNEL}{path}"' in (await tunnels.request("GET", FUNNEL + path)).text

        async with websockets.connect(
            f"ws://{httpx.URL(FUNNEL).host}/ws/tables/{path[3:]}",
            sock=socket.create_connection(("127.0.0.1", tunnels.port)),
            origin=FUNNEL,
            additional_headers={"Cookie": cookie.partition(";")[0]},
        ) as table:
            assert '"you":0' in await table.recv()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name)
async def test_a_tunnel_that_dies_is_started_again_and_it_ends_with_the_site(tunnels, how):
    async with tunnels.site("--share") as site:
        tunnels.behave("not operator")
        os.kill(tunnels.pid, signal.SIGKILL)
        await until(lambda: "--operator" in site.output)
        assert "has stopped" in site.output
        tunnels.behave("working")
        await until(lambda: f"reached again at {FUNNEL}" in site.output)
        assert (await tunnels.request("GET", f"{FUNNEL}/healthz")).status_code == 200

        site.process.send_signal(how)
        await until(lambda: not psutil.pid_exists(tunnels.pid))
        assert site.output.count("has stopped") == 1


async def test_cloudflares_address_is_said_to_change_and_the_site_follows_it(tunnels):
    def addresses():
        return re.findall(r"running at (\S+)", site.output)

    async with tunnels.site("--share", "Cloudflare") as site:
        assert "will change" in site.output
        # The switch is on too, and must find Tailscale's address again at the next plain start.
        site.sql("UPDATE game_hostingsettings SET shared = true, shared_at = ?", FUNNEL)
        os.kill(tunnels.pid, signal.SIGKILL)
        await until(lambda: len(addresses()) == 2)
        old, new = addresses()
        assert (await tunnels.request("GET", f"{old}/")).status_code == 400
        bearer = {"Authorization": f"Bearer {await site.guest()}"}
        body = {"seats": ["human", "easy"]}
        made = await tunnels.request("POST", f"{new}/api/tables", bearer, json=body)
        assert made.json()["url"].startswith(f"{new}/t/")
        assert site.sql("SELECT shared_at FROM game_hostingsettings") == [(FUNNEL,)]


@pytest.mark.parametrize(
    ("service", "fault"),
    [("tailscale", "dead line"), ("tailscale", "signed out"), ("cloudflare", "dead line")],
)
async def test_a_tunnel_that_lives_but_is_cut_off_is_failing_and_stops_the_clocks(
    tunnels, service, fault
):
    often = patched("from game.server.tunnels import tunnel; tunnel.ASK_EVERY_SECONDS = 0.3")
    async with tunnels.site("--share", service, command=often) as site:
        host, _ = await site.game(["human", "human"], clock=5)
        tunnels.behave(fault)
        await until(lambda: "can't reach the site" in site.output)
        deadline = datetime.fromisoformat(host.state["deadline"])
        await until(lambda: datetime.now(UTC) > deadline + timedelta(seconds=1))
        tunnels.behave("working")
        state = await host.until(lambda state: datetime.fromisoformat(state["deadline"]) > deadline)
        assert (state["turn"], state["seats"][0]["missed_turns"]) == (0, 0)
        assert "reached again" in site.output


async def test_cloudflare_is_waited_for_given_no_settings_and_replaced_once_forgotten(tunnels):
    tunnels.behave("dead line")
    (tunnels.folder / "config.yml").write_text("127.0.0.1:1")
    site = tunnels.site("--share", "cloudflare")
    starting = asyncio.create_task(site.start())
    await until((tunnels.folder / "Caddyfile").exists)
    assert "running at" not in site.output
    tunnels.behave("working")
    await starting
    try:
        address, first = re.search(r"running at (\S+)", site.output)[1], tunnels.pid
        assert (await tunnels.request("GET", f"{address}/healthz")).status_code == 200
        tunnels.behave("forgotten")
        await until(lambda: not psutil.pid_exists(first))
        tunnels.behave("working")
        await until(lambda: "The address has changed" in site.output)
    finally:
        site.kill()


async def test_it_waits_while_the_host_allows_the_funnel(tunnels):
    tunnels.behave("unapproved")
    site = tunnels.site("--share")
    starting = asyncio.create_task(site.start())
    await until(lambda: (site.folder / "out").exists() and f"open {APPROVAL}" in site.output)
    tunnels.behave("working")
    await starting
    site.kill()
    assert f"running at {FUNNEL}" in site.output


@pytest.mark.parametrize(
    ("service", "mode", "remedy"),
    [
        ("tailscale", "missing", "https://tailscale.com/download"),
        ("tailscale", "no daemon", "start tailscaled"),
        ("tailscale", "signed out", "tailscale up"),
        ("tailscale", "no attribute", "Add Funnel to policy"),
        ("cloudflare", "missing", "brew install cloudflared"),
        ("cloudflare", "offline", "Check that this computer is online"),
    ],
)
def test_a_tunnel_that_cannot_open_says_what_to_do(tunnels, service, mode, remedy):
    tunnels.behave(mode)
    path = {"PATH": str(tunnels.folder / "empty")} if mode == "missing" else {}
    failed = tunnels.site().run("--share", service, "--port", "0", **path)
    assert (failed.returncode, "running at" in failed.stdout) == (1, False)
    assert failed.stderr.startswith("The site can't be shared.")
    assert remedy in failed.stderr


async def test_the_options_do_what_the_variables_do(tmp_path):
    options = ("--public-url", " https://Cards.example.org/ ", "--trusted-proxies", "127.0.0.1")
    async with Site(tmp_path, *options) as site:
        assert re.findall(r"https?://\S+", site.output) == [
            "https://cards.example.org",
            site.setup_link,
        ]
        assert site.setup_link.startswith("https://cards.example.org/setup/")
        proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
        home = await site.request("GET", "/", headers=proxied)
        assert "strict-transport-security" in home.headers


async def test_the_admin_is_told_of_a_proxy_that_is_not_trusted(tmp_path):
    async with Site(tmp_path, "--public-url", "https://cards.example.org") as site:
        admin = await Visitor.staff(site)
        proxied = {"Host": "cards.example.org", "X-Forwarded-For": "198.51.100.7"}
        await site.request("GET", "/", headers=proxied)
        assert "--trusted-proxies 127.0.0.1" in (await admin.get("/admin/hosting/")).text


def test_help_lists_what_a_host_needs(tmp_path):
    site = Site(tmp_path)
    listed = re.findall(r"(?m)^  (\w+)", site.run("help").stdout)
    assert {"serve", "backup"} < set(listed) < set(site.run("help", "--commands").stdout.split())
    assert not {"makemigrations", "shell", "runserver"} & set(listed)
