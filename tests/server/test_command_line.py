import os
import re
import shutil
import stat
import subprocess
import sys
import tomllib

import psutil
import pytest

from game.common.addresses import lan_address
from tests.support.browser import make_admin
from tests.support.services import find
from tests.support.site import COMMAND, ROOT, Site


@pytest.fixture
async def own_site(tmp_path):
    async with Site(tmp_path, command=COMMAND, from_scratch=True) as site:
        yield site


async def test_the_defaults_are_safe(own_site):
    del own_site.environment["KINGS_CORNER_METRICS"]
    await own_site.restart()
    sockets = psutil.Process(own_site.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
    assert own_site.sql("SELECT count(*) FROM accounts_user") == [(0,)]
    for name in ("secret-key", "kings-corner.sqlite3"):
        assert stat.S_IMODE((own_site.folder / "data" / name).stat().st_mode) == 0o600
    missing = await own_site.request("GET", "/nowhere")
    assert "There is no page at this address." in missing.text
    assert "default-src 'self'" in missing.headers["content-security-policy"]
    assert "unsafe" not in missing.headers["content-security-policy"]

    key = (own_site.folder / "data/secret-key").read_text()
    await own_site.restart()
    assert (own_site.folder / "data/secret-key").read_text() == key != ""


async def test_a_port_in_use_gets_one_line(site):
    second = site.run("--port", str(site.port))
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr.startswith(f"Port {site.port} is already in use. If Kings Corner is")
    assert second.stderr.endswith(f"try --port {site.port + 1}.\n")


async def test_lan_prints_an_address_and_a_qr_code_and_invites_carry_it(tmp_path):
    async with Site(tmp_path, "--lan", PYTHONUTF8="1") as site:
        address = f"http://{lan_address()}:{site.port}"
        assert f"join at {address}\n" in site.output
        assert f"running at http://127.0.0.1:{site.port}\n" in site.output
        assert "█" in site.output
        code = await site.table(await site.guest(), ["human", "human"])
        assert f'"url": "{address}/t/{code}"' in (await site.request("GET", f"/t/{code}")).text


def test_an_admin_can_be_made_before_the_first_start(tmp_path):
    site = Site(tmp_path, command=COMMAND)
    make_admin(site, "first")
    assert site.sql("SELECT username, is_superuser FROM accounts_user") == [("first", 1)]
    ((password,),) = site.sql("SELECT password FROM accounts_user")
    assert int(password.split("$")[1]) >= 1_000_000


def test_data_dir_applies_to_any_command(tmp_path):
    assert Site(tmp_path).run("migrate", "sessions", "--data-dir", "other folder").returncode == 0
    assert (tmp_path / "other folder/kings-corner.sqlite3").stat().st_size > 0
    assert not (tmp_path / "data").exists()


def test_a_public_url_that_cannot_work_is_named(tmp_path):
    failed = Site(tmp_path).run("serve", KINGS_CORNER_PUBLIC_URL="cards.example.org")
    assert failed.stderr.count("\n") == 1
    assert "KINGS_CORNER_PUBLIC_URL must look like" in failed.stderr


def test_the_models_need_no_new_migration(tmp_path):
    checked = Site(tmp_path).run("makemigrations", "--check", "--dry-run")
    assert checked.returncode == 0, checked.stdout


def install_with_pip(folder):
    """From a source archive of the files that git tracks, so that one build checks both of those.

    uv first puts in the newest of what it needs, which pip would take far longer to unpack.
    """
    uv, source, env = os.environ.get("UV") or find("uv", "uv"), folder / "source", folder / "env"
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in (each for each in tracked if (ROOT / each).exists()):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    for command in (
        [uv, "build", "--sdist", source, "--out-dir", folder],
        [uv, "venv", "-p", sys.executable, env],
        [uv, "pip", "install", "--no-config", "-p", env, "pip", *needed],
    ):
        subprocess.run(command, cwd=folder, check=True)
    shutil.rmtree(source)
    (archive,) = folder.glob("*.tar.gz")
    subprocess.run([env / "bin/pip", "install", "--no-compile", archive], check=True)
    return env / "bin/kings-corner"


async def test_the_installed_command_serves_the_whole_site_from_any_folder(tmp_path):
    command = [install_with_pip(tmp_path)]
    async with Site(tmp_path / "elsewhere", command=command, from_scratch=True) as site:
        (host,) = await site.game(["human", "smart"])
        assert (await host.play_round())["phase"] == "finished"
        for page in ("/", f"/t/{host.code}", "/admin/login/"):
            files = re.findall(r'/static/[^"]+', (await site.request("GET", page)).text)
            assert {(await site.request("GET", file)).status_code for file in files} == {200}
