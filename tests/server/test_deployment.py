"""What docker-compose.yml starts, as plain processes: the same Caddyfile, script and settings."""

import os
import re
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx
import pytest
import websockets
import yaml

from game.common import limits
from tests.support.player import play_round
from tests.support.services import PostgreSQL, Redis, find, free_port
from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor
from tests.support.waiting import until

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def make_password(folder, **variables):
    folder.mkdir(exist_ok=True)
    script = ROOT / "config/deploy/make-database-password"
    subprocess.run(["sh", script, folder], env=os.environ | variables, check=True)
    return (folder / "password").read_text()


@asynccontextmanager
async def caddy(folder, sites, public_url):
    """Yields a stand-in for a site, whose requests and sockets go through the proxy."""
    proxy = Site(folder / "caddy", DATABASE_URL=sites[0].environment["DATABASE_URL"])
    proxy.port = free_port()
    # Left to itself, Caddy would take port 80 and add its own authority to the system's trust.
    own = f"{{\n\tskip_install_trust\n\thttp_port {free_port()}\n\tdefault_bind 127.0.0.1\n"
    (proxy.folder / "Caddyfile").write_text(
        (ROOT / "config/deploy/Caddyfile").read_text().replace("\n{\n", f"\n{own}", 1)
    )
    variables = {
        "PROCESSES": " ".join(f"127.0.0.1:{site.port}" for site in sites),
        "KINGS_CORNER_PUBLIC_URL": public_url,
        "LOCAL_PORT": str(proxy.port),
        "PATH": os.environ["PATH"],
        "BIND": "127.0.0.1",
        **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(proxy.folder)),
    }
    find("caddy", "Caddy (the caddy package)")
    command = [
        w.replace("$$", "$").replace("/etc/caddy/", "") for w in SERVICES["caddy"]["command"]
    ]
    with (proxy.folder / "log").open("w") as log:
        process = subprocess.Popen(
            command,
            cwd=proxy.folder,
            env=variables,
            stderr=log,
        )

    async def is_healthy():
        assert process.poll() is None, proxy.take_log()
        with suppress(httpx.TransportError):
            return (await proxy.request("GET", "/healthz")).status_code == 200

    try:
        await until(is_healthy)
        yield proxy
    finally:
        await proxy.hang_up()
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
async def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    postgres, redis = PostgreSQL(password=make_password(folder / "secrets")), Redis()
    postgres.start()
    await redis.start()
    public_url = f"https://localhost:{free_port()}"
    variables = {
        "DATABASE_URL": postgres.url,
        "PGPASSFILE": str(folder / "secrets/pgpass"),
        "REDIS_URL": redis.url,
        "KINGS_CORNER_DATA_DIR": str(folder / "site-data"),
        "KINGS_CORNER_PUBLIC_URL": public_url,
        "KINGS_CORNER_TRUSTED_PROXIES": "127.0.0.1",
        "KINGS_CORNER_RATE_LIMITS": "on",
    }
    one, two = (Site(folder / name, **variables) for name in ("site-1", "site-2"))
    try:
        assert one.run(*SERVICES["migrate"]["command"][1:]).returncode == 0
        async with one, two:
            yield folder, (one, two), public_url
    finally:
        redis.stop()
        postgres.stop()
        postgres.remove()


async def test_a_game_through_caddy_uses_both_processes_and_outlives_either(stack):
    folder, sites, _ = stack
    async with caddy(folder, sites, public_url="") as proxy:
        players = await proxy.game(["human"] * 4)
        assert not any("kings_corner_sockets 0.0" in site.metrics() for site in sites)
        assert (await proxy.request("GET", "/metrics")).status_code == 404
        for site in sites:
            site.kill()
            players = [await proxy.connect(each.code, each.token) for each in players]
            await players[players[0].state["turn"]].do("end")
            await site.start()
        players = [await proxy.connect(each.code, each.token) for each in players]
        assert (await play_round(*players))["phase"] == "finished"
        log = proxy.take_log()
        assert (players[0].code in log, players[0].token in log) == (False, False)


async def test_a_public_url_gets_https_secure_cookies_and_sockets(stack):
    folder, sites, url = stack
    async with caddy(folder, sites, f"{url}/") as proxy:
        await until(lambda: list(proxy.folder.glob("caddy/certificates/*/localhost/*.crt")))
        trust = ssl.create_default_context(
            cafile=proxy.folder / "caddy/pki/authorities/local/root.crt"
        )
        async with httpx.AsyncClient(base_url=url, verify=trust, trust_env=False) as browser:
            home = await browser.get("/")
            assert "max-age" in home.headers["strict-transport-security"]
            form = {"csrfmiddlewaretoken": browser.cookies["kings_corner_csrf"], "name": "Rosa"}
            made = await browser.post("/play/friends", data=form, headers={"Origin": url})
            assert "Secure" in made.headers["set-cookie"]
            cookie = {"Cookie": f"kings_corner_session={browser.cookies['kings_corner_session']}"}
        address = f"{url.replace('http', 'ws')}/ws/tables/{made.headers['location'][3:]}"
        async with websockets.connect(
            address, ssl=trust, origin=url, additional_headers=cookie, proxy=None
        ) as socket:
            assert '"you":0' in await socket.recv()


async def test_behind_caddy_limits_go_by_the_real_client_whatever_it_claims(stack):
    folder, sites, _ = stack
    async with caddy(folder, sites, public_url="") as proxy:

        async def statuses(address, count):
            transport = httpx.AsyncHTTPTransport(local_address=address)
            async with proxy.browser(transport=transport) as client:
                forged = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in range(count))
                return [(await client.get("/t/CCCCCC", headers=h)).status_code for h in forged]

        # Each process counts by itself.
        assert 429 in await statuses("127.0.0.2", 2 * limits.WRONG_CODES.most + 1)
        assert await statuses("127.0.0.3", 10) == [404] * 10


def test_the_database_password_is_random_private_and_kept(tmp_path):
    first = make_password(tmp_path / "a")
    assert len(first) == 48
    assert first == make_password(tmp_path / "a") != make_password(tmp_path / "b")
    assert (tmp_path / "a/pgpass").stat().st_mode & 0o077 == 0
    assert make_password(tmp_path / "c", POSTGRES_PASSWORD="a:b\\") == "a:b\\"
    assert (tmp_path / "c/pgpass").read_text() == "*:*:*:*:a\\:b\\\\\n"


def test_the_compose_file_is_valid_and_publishes_only_caddy():
    compose = find("docker-compose", "Docker Compose (the docker-compose package)")
    checked = subprocess.run([compose, "config"], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    lasting = {name for name, service in SERVICES.items() if "restart" in service}
    assert all("healthcheck" in SERVICES[name] for name in lasting)
    behind_caddy = re.findall(r"(\S+):8000", SERVICES["caddy"]["environment"]["PROCESSES"])
    assert set(behind_caddy) == lasting - {"caddy", "postgres", "redis"}
    assert "USER cards" in (ROOT / "config/deploy/Dockerfile").read_text()


async def test_wrong_passwords_are_counted_across_processes(stack):
    _, sites, _ = stack
    visitors = [Visitor(site) for site in sites]
    pages = [(await visitors[n % 2].sign_in("nobody")).text for n in range(11)]
    assert ["Too many wrong passwords" in page for page in pages] == [False] * 10 + [True]
