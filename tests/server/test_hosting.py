"""The host's switches, restoring from the browser and `serve --open`, on real servers."""

import json
import socket
from pathlib import Path

import httpx
import psutil
import pytest
import websockets

from game.common.limits import UPLOAD_PIECE_BYTES
from tests.support.browser import PASSWORD
from tests.support.site import Site
from tests.support.tunnel_programs import FUNNEL
from tests.support.visitor import Visitor
from tests.support.waiting import until

PAGE = "/admin/hosting/"
# Only a site that listens on every address answers at this one.
ANOTHER_ADDRESS = "127.0.0.2"


async def switch(host, name, to):
    await host.post(f"{PAGE}switch/{name}", data={"to": to})
    return (await host.get(PAGE)).text


def is_on_wifi(site):
    with socket.socket() as probe:
        return probe.connect_ex((ANOTHER_ADDRESS, site.port)) == 0


async def restore(visitor, base, file=None, **form):
    """Returns the lines of the answer."""
    if file:
        data = file.read_bytes()
        form |= {"upload": "abcdefgh", "size": len(data)}
        for at in range(0, len(data), UPLOAD_PIECE_BYTES):
            piece = data[at : at + UPLOAD_PIECE_BYTES]
            path = f"{base}upload?upload=abcdefgh&size={len(data)}"
            sent = await visitor.post(path, content=piece, headers={"Upload-Offset": str(at)})
            assert sent.status_code == 204
    answer = await visitor.post(f"{base}restore", data=form, timeout=60)
    return [json.loads(line) for line in answer.text.splitlines()]


async def test_wifi_is_switched_at_once_without_dropping_a_game_and_lasts(own_site):
    site, host = own_site, await Visitor.staff(own_site)
    (player,) = await site.game(["human", "easy"])
    assert not is_on_wifi(site)
    await switch(host, "wifi", "on")
    assert is_on_wifi(site)
    await player.do("end")
    await site.restart()
    assert "Anyone on this network" in site.output

    async with websockets.connect(
        f"ws://{ANOTHER_ADDRESS}:{site.port}/ws/page", proxy=None
    ) as phone:
        await switch(host, "wifi", "off")
        page = await switch(host, "wifi", "off")
        assert not is_on_wifi(site)
        await phone.wait_closed()
    assert page.count("Turned Wi-Fi access off") == 1
    assert site.take_log() == ""


async def test_sharing_lasts_across_a_restart_and_a_restore_until_it_is_turned_off(tunnels):
    async with tunnels.site() as site:
        host = await Visitor.staff(site)
        await host.post(f"{PAGE}back-up", timeout=60)
        await switch(host, "sharing", "on")
        assert (await tunnels.request("GET", f"{FUNNEL}/")).status_code == 200
        (backup,) = site.folder.glob("data/backups/*")
        await restore(host, PAGE, backup=backup.name, password=PASSWORD)

        # The site starts all the same, and its links keep the address that everyone has.
        tunnels.behave("signed out")
        await site.restart()
        made = await host.post("/api/tables", json={"seats": ["human", "human"]})
        assert made.json()["url"].startswith(FUNNEL)
        assert "Failing" in (await host.get(PAGE)).text
        tunnels.behave("working")
        await until(lambda: f"reached again at {FUNNEL}" in site.output)

        assert FUNNEL not in await switch(host, "sharing", "off")
        await until(lambda: not psutil.pid_exists(tunnels.pid))
        assert site.take_log() == ""


async def test_an_option_wins_over_a_switch_and_the_page_says_so(tmp_path):
    async with Site(tmp_path, "--lan", "--public-url", "http://cards.example.org") as site:
        host = await Visitor.staff(site)
        await switch(host, "sharing", "off")
        page = await switch(host, "wifi", "off")
        assert is_on_wifi(site)
        assert "<code>--lan</code>" in page
        assert "KINGS_CORNER_PUBLIC_URL" in page
        assert "Turned" not in page


async def test_set_up_restores_another_sites_backup_while_it_runs(tmp_path):
    async with Site(tmp_path / "old") as old, Site(tmp_path / "new") as new:
        admin, guest = await Visitor.staff(old), await Visitor.guest(old)
        code = await guest.table(["human", "easy"])
        mail = {"mail_host": "127.0.0.1", "mail_port": 1, "mail_username": "cards"}
        await admin.post(f"{PAGE}mail", data=mail | {"mail_password": "mail secret"})
        # So that it takes more than one piece.
        old.sql("CREATE TABLE padding AS SELECT zeroblob(?)", UPLOAD_PIECE_BYTES)
        backup = tmp_path / "family.backup"
        backup.write_bytes((await admin.post("/admin/backup/", timeout=60)).content)
        assert old.sql("SELECT mail_password FROM game_hostingsettings") == [("mail secret",)]
        assert b"mail secret" not in backup.read_bytes()

        host, base = Visitor(new), f"{httpx.URL(new.setup_link).path}/"
        *_, refused = await restore(host, base, Path(__file__))
        assert refused["message"].endswith(
            "That file can't be read as a backup: it is not a database."
        )
        # Their number is about to be another person's.
        early = await Visitor.guest(new)
        address = f"ws://127.0.0.1:{new.port}/ws/page"
        options = {"additional_headers": early.headers, "origin": new.url, "proxy": None}
        async with websockets.connect(address, **options) as page:
            *progress, last = await restore(host, base, backup)
            await page.wait_closed()
        assert {"percent": 100} in progress
        assert last == {"next": "/welcome/where"}
        assert (await host.post(base + "restore")).status_code == 404
        assert not list(new.folder.glob("data/upload-*"))

        guest.site = admin.site = new
        assert (await guest.connect(code)).state["you"] == 0
        await new.restart()
        assert "Restored an uploaded backup" in (await admin.get(PAGE)).text


async def test_a_restore_keeps_what_admins_did_at_a_game_and_brings_back_no_old_check(own_site):
    host = await Visitor.staff(own_site)
    code = await host.table(["human", "easy"])

    def page_of_the_game():
        ((number,),) = own_site.sql("SELECT id FROM game_table WHERE code = ?", code)
        return f"/admin/game/table/{number}/"

    await host.post(f"{page_of_the_game()}close/")
    own_site.sql(
        "INSERT INTO game_servicestatus (name, problem, tried_at) VALUES (?, ?, datetime())",
        *("backup copy", "An old disk is full."),
    )
    assert own_site.run("backup", "early.backup").returncode == 0
    own_site.sql("DELETE FROM game_servicestatus")
    assert own_site.run("restore", "early.backup", "--replace").returncode == 0
    assert "Close the table." in (await host.get(f"{page_of_the_game()}change/")).text
    assert "An old disk" not in (await host.get(PAGE)).text


async def test_restoring_a_backup_with_no_admin_leads_to_set_up(own_site):
    assert own_site.run("backup", "early.backup").returncode == 0
    host = await Visitor.staff(own_site)
    *_, last = await restore(host, PAGE, own_site.folder / "early.backup", password=PASSWORD)
    assert (await host.get(last["next"])).status_code == 200
    assert last["next"].startswith("/setup/")


@pytest.fixture
def opened(tmp_path):
    """The file in which a stand-in for the browser notes each address that it is given."""
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    (tmp_path / "browser").chmod(0o755)
    (tmp_path / "opened").touch()
    return tmp_path / "opened"


async def test_open_opens_set_up_and_a_second_time_the_site_that_is_running(tmp_path, opened):
    async with Site(tmp_path, "--open", BROWSER=str(tmp_path / "browser")) as site:
        assert await until(lambda: opened.read_text().split()) == [site.setup_link]
        assert site.run("serve", "--open").returncode == 0
        await Visitor.staff(site)
        assert site.run("serve", "--open").returncode == 0
        assert opened.read_text().split() == [site.setup_link, site.setup_link, f"{site.url}/"]
