"""The files to double-click, as a ZIP file leaves them, on a computer that has no Python.

uv's installer is a stand-in on loopback, which follows uv's manual. It installs a uv that only
says what it was asked.
"""

import os
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.services import find
from tests.support.site import ROOT

MAC, LINUX, WINDOWS = (f"Start on {end}" for end in ("Mac.command", "Linux.sh", "Windows.cmd"))
INSTALLER = b"""#!/bin/sh
folder=${UV_INSTALL_DIR:-${UV_UNMANAGED_INSTALL:-$HOME/.local/bin}}
[ -n "$UV_UNMANAGED_INSTALL" ] || echo changed > "$HOME/.profile"
mkdir -p "$folder"
printf '#!/bin/sh\\necho "uv $* in $UV_PROJECT"\\nexit ${STATUS:-0}\\n' > "$folder/uv"
chmod +x "$folder/uv"
"""


class Installer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(INSTALLER) + self.server.missing_bytes)
        self.end_headers()
        self.wfile.write(INSTALLER)

    def log_message(self, *_):
        pass


class Computer:
    def __init__(self, folder, installer):
        self.installer, self.home, self.bin = installer, folder / "home", folder / "bin"
        self.copy = self.home / "Zoë's games (100% $HOME)"
        (self.copy / "scripts").mkdir(parents=True)
        for name in (MAC, LINUX, "start-in-window", "serve", "kings-corner", "uv"):
            text = (ROOT / "scripts" / name).read_text()
            text = text.replace("https://astral.sh", f"http://127.0.0.1:{installer.server_port}")
            assert "https:" not in text
            (self.copy / "scripts" / name).write_text(text)
        self.bin.mkdir()
        for name in ("sh", "cat", "chmod", "dirname", "mkdir", "uname", "curl"):
            (self.bin / name).symlink_to(find(name, name))

    def add_program(self, name, text):
        (self.bin / name).unlink(missing_ok=True)
        (self.bin / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.bin / name).chmod(0o755)

    def open(self, name, **variables):
        return subprocess.Popen(
            [shutil.which("sh"), self.copy / "scripts" / name],
            cwd=self.home,
            env={"PATH": self.bin, "HOME": self.home, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def starts_the_site(self, name, **variables):
        with self.open(name, **variables) as window:
            self.shown = window.stdout.read()
        started = f"uv run --no-dev kings-corner serve --open in {self.copy}\n"
        return window.returncode == 0 and self.shown.endswith(started)

    def waits_after_failing(self, **variables):
        """What the window shows, which stays open until Enter is pressed."""
        with self.open(MAC, **variables) as window:
            shown = ""
            while "Press Enter" not in shown:
                shown += (line := window.stdout.readline())
                assert line, shown
            with pytest.raises(subprocess.TimeoutExpired):
                window.wait(0.05)
            window.communicate("\n")
        assert window.returncode == 1
        return shown


@pytest.fixture
def computer(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Installer) as server:
        server.asked, server.status, server.missing_bytes = [], 200, 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Computer(tmp_path, server)
        server.shutdown()


@pytest.mark.parametrize("name", [MAC, LINUX])
def test_the_first_start_gets_uv_and_says_so_and_the_second_only_starts(computer, name):
    assert computer.starts_the_site(name, UV_INSTALL_DIR=computer.home / "elsewhere")
    assert all(word in computer.shown for word in ("Downloading uv", "Python", "Node"))
    assert list(computer.home.iterdir()) == [computer.copy]
    (computer.copy / "frontend/dist").mkdir(parents=True)
    assert computer.starts_the_site(name)
    assert "ownload" not in computer.shown
    (asked,) = computer.installer.asked
    assert re.fullmatch(r"/uv/\d+\.\d+\.\d+/install\.sh", asked)


def test_wget_does_where_there_is_no_curl(computer):
    (computer.bin / "curl").unlink()
    (computer.bin / "wget").symlink_to(find("wget", "wget"))
    assert computer.starts_the_site(LINUX)


def test_a_macs_python_that_only_offers_the_developer_tools_is_not_run(computer):
    computer.add_program("uname", "echo Darwin")
    computer.add_program("xcode-select", "exit 2")
    computer.add_program("python3", 'echo > "$HOME/offered"')
    assert computer.starts_the_site(MAC)
    assert not (computer.home / "offered").exists()


def test_a_python_with_pip_gets_uv_from_its_own_index(computer):
    installs = f"[ \"$1\" = -c ] || UV_UNMANAGED_INSTALL=$7/bin sh <<'END'\n{INSTALLER.decode()}END"
    computer.add_program("python3", installs)
    assert computer.starts_the_site(LINUX)
    assert computer.installer.asked == []


def test_on_a_linux_desktop_it_opens_a_window_of_its_own(computer):
    computer.add_program("konsole", '[ "$1" = -e ] && shift && echo A window && cd / && exec "$@"')
    assert computer.starts_the_site(LINUX, DISPLAY=":none")
    assert computer.shown.startswith("A window\n")


@pytest.mark.parametrize("trouble", [{"status": 503}, {"missing_bytes": 9}])
def test_a_failed_download_installs_nothing_and_the_next_try_works(computer, trouble):
    vars(computer.installer).update(trouble)
    assert "uv could not be downloaded. Check that" in computer.waits_after_failing()
    assert not (computer.copy / ".tools").exists()
    vars(computer.installer).update(status=200, missing_bytes=0)
    assert computer.starts_the_site(MAC)


def test_the_window_stays_open_if_the_site_fails(computer):
    assert "the lines above say why" in computer.waits_after_failing(STATUS="1")


def test_a_folder_that_the_pages_cannot_be_built_in_is_named_before_any_download(computer):
    computer.copy = computer.copy.rename(computer.home / "Game #2")
    assert "Game #2. Rename the folder" in computer.waits_after_failing()
    assert computer.installer.asked == []


def test_every_way_of_getting_uv_gets_the_same_release():
    (version,) = re.findall(r"(?m)^version=(.*)", (ROOT / "scripts/uv").read_text())
    assert f"/uv/{version}.0/install.ps1" in (ROOT / "scripts" / WINDOWS).read_text()
    assert f'"uv=={version}.*"' in (ROOT / "config/deploy/Dockerfile").read_text()


def test_each_file_can_be_run_by_its_system():
    assert all(os.access(ROOT / "scripts" / name, os.X_OK) for name in (MAC, LINUX))
    batch = (ROOT / "scripts" / WINDOWS).read_bytes().decode("ascii")
    assert batch.count("\n") == batch.count("\r\n")
    assert set(re.findall(r"goto (\w+)", batch)) == set(re.findall(r"(?m)^:(\w+)", batch))
