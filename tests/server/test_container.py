"""The Dockerfile's own command and health check, as plain processes with one folder."""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.support.services import free_port
from tests.support.site import DATABASE, ROOT, Site, patched

DOCKERFILE = (ROOT / "config/deploy/Dockerfile").read_text()


def command_of(instruction):
    return json.loads(re.search(rf"(?m)^{instruction} [^[]*(\[.*\])$", DOCKERFILE)[1])


def health_of(site):
    _, *arguments = (word.replace("8000", str(site.port)) for word in command_of("HEALTHCHECK"))
    proxy = {"http_proxy": f"http://127.0.0.1:{free_port()}"}
    return subprocess.run([sys.executable, *arguments], env=proxy, capture_output=True).returncode


async def test_one_container_is_healthy_and_stops_leaving_one_file_in_its_volume(tmp_path):
    assert re.findall(r"(?m)(?:^VOLUME |KINGS_CORNER_DATA_DIR=)(\S+)", DOCKERFILE) == ["/data"] * 2
    _, _, *options = command_of("CMD")
    async with Site(tmp_path, *options) as site:
        assert health_of(site) == 0
        (host,) = await site.game(["human", "easy"])
        # An invitation has the address that the NAS was reached at, and not the container's own.
        page = await site.request("GET", f"/t/{host.code}", headers={"Host": "192.168.1.9:8080"})
        assert f'"url": "http://192.168.1.9:8080/t/{host.code}"' in page.text

        site.process.terminate()
        assert await asyncio.to_thread(site.process.wait, 10) == 0
        assert health_of(site) == 1
    assert not list(tmp_path.glob(f"data/{DATABASE}-*"))
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE)) as database:
        assert database.execute("SELECT code FROM game_table").fetchall() == [(host.code,)]


def test_a_folder_of_another_users_gets_one_line_that_says_what_to_do(tmp_path):
    # The tests may run as root, whom no folder refuses.
    refusing = patched("""
from game.server import secret_key
def refuse(folder):
    raise PermissionError(13, "Permission denied", "/data/secret-key.lock")
secret_key.as_written = refuse
""")
    (line,) = Site(tmp_path, command=refusing).run("check").stderr.splitlines()
    assert re.search(r"/data/secret-key\.lock.*--user UID:GID", line)
