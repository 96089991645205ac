"""Starting with the computer, in a home folder of the test's own.

`systemctl`, `loginctl` and Windows's registry are stand-ins, which follow those systems' manuals.
"""

import os
import plistlib
import shutil
import subprocess
import sys
from contextlib import nullcontext
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from django.core.management import CommandError, call_command

from game.server import autostart, data_folder, reach
from game.server.autostart import launchd, starter, systemd, windows
from tests.support.services import find, free_port
from tests.support.site import Site
from tests.support.waiting import until

AWKWARD = """Zoë's "100%h" $HOME \\ a=b"""
SYSTEMCTL = """#!/bin/sh
echo "systemctl $*" >> "$HOME/calls"
[ ! -e "$HOME/no-bus" ] || { echo "Failed to connect to bus: No medium found" >&2; exit 1; }
cd "$HOME/.config/systemd/user" && mkdir -p default.target.wants
case "$1 $2" in
    "--user enable") ln -sf "$PWD/$3" default.target.wants ;;
    "--user disable") rm "default.target.wants/$3" ;;
    *) exit 1 ;;
esac
"""
LOGINCTL = """#!/bin/sh
case "$*" in
    show-user*) if [ -e "$HOME/lingers" ]; then echo Linger=yes; else echo Linger=no; fi ;;
    *enable-linger*) [ ! -e "$HOME/no-polkit" ] && touch "$HOME/lingers" ;;
    *) exit 1 ;;
esac
"""


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, settings):
    home = tmp_path / AWKWARD
    write_program(tmp_path / "bin/systemctl", SYSTEMCTL)
    write_program(tmp_path / "bin/loginctl", LOGINCTL)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "UV"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(systemd, "BOOTED", tmp_path)
    monkeypatch.setattr("game.server.database_lock.is_in_use", lambda: False)
    settings.DATA_DIR = home / "data"
    settings.DATA_DIR.mkdir(parents=True)
    use(monkeypatch, systemd.Systemd, settings)
    return home


def use(monkeypatch, kind, settings):
    monkeypatch.setattr(autostart, "manager", lambda: kind(settings.DATA_DIR))


@pytest.fixture
def registry(monkeypatch, settings):
    values = {}

    def query(key, name):
        if (*key, name) not in values:
            raise FileNotFoundError
        return values[*key, name]

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER="HKCU",
        REG_SZ=1,
        OpenKey=lambda *key: nullcontext(key),
        CreateKey=lambda *key: nullcontext(key),
        QueryValueEx=query,
        SetValueEx=lambda key, name, _, kind, value: values.update({(*key, name): (value, kind)}),
        DeleteValue=lambda key, name: values.pop((*key, name)),
    )
    monkeypatch.setattr(windows, "importlib", SimpleNamespace(import_module={"winreg": winreg}.get))
    use(monkeypatch, windows.RunKey, settings)
    return values


def command(*arguments):
    call_command("autostart", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def script_in(home):
    return home / "data/autostart/start-kings-corner.py"


def boot(home):
    """Runs the starter as the system does, with none of a terminal's variables."""
    return subprocess.Popen([sys.executable, "-I", script_in(home)], env={}, cwd="/")


def as_a_clone(home, monkeypatch, settings, text):
    settings.ROOT = home / "clone"
    monkeypatch.setenv("UV", "uv")
    write_program(settings.ROOT / "scripts/kings-corner", f"#!/bin/sh\n{text}\n")


def test_systemd_is_told_to_start_it_at_boot_and_never_to_start_or_stop_it_now(home):
    assert (autostart.is_available(), autostart.is_on()) == (True, False)
    for _ in range(2):
        assert "whenever this computer starts" in command("ON", "--port", "8123")
        assert (autostart.is_on(), (home / "lingers").exists()) == (True, True)
    (unit,) = (home / ".config/systemd/user").glob("*.service")
    for _ in range(2):
        assert "will not start" in command("off")
        assert (autostart.is_on(), unit.exists()) == (False, False)
    verbs = ("enable", "enable", "disable")
    calls = (home / "calls").read_text().splitlines()
    assert calls == [f"systemctl --user {verb} {unit.name}" for verb in verbs]


def test_systemd_reads_the_unit_as_it_was_meant(home, tmp_path):
    autostart.turn_on([])
    (unit,) = (home / ".config/systemd/user").glob("*.service")
    shutil.copy(unit, tmp_path)
    analyze = find("systemd-analyze", "systemd (the systemd package)")

    def verify(level):
        variables = {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": level}
        arguments = [analyze, "--user", "--generators=no", "verify", tmp_path / unit.name]
        return subprocess.run(arguments, env=variables, capture_output=True, text=True, check=True)

    assert unit.name not in verify("info").stderr
    # It shows the command in a shell's notation. Each $$ becomes $ only as the command is run.
    line = verify("debug").stdout.partition("Command Line: ")[2].partition("\n")[0]
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {line}"], text=True)
    expected = ["/bin/sh", "-c", 'exec "$@"', "sh", sys.executable, "-I", str(script_in(home))]
    assert words.splitlines() == [word.replace("$", "$$") for word in expected]


@pytest.mark.parametrize(
    ("trouble", "remedy"),
    [("no-polkit", "sudo loginctl enable-linger"), ("no-bus", "without su or sudo.*No medium")],
)
def test_a_refusal_says_what_to_do_and_leaves_it_off(home, trouble, remedy):
    (home / trouble).touch()
    with pytest.raises(CommandError, match=remedy):
        command("on")
    assert not autostart.is_on()
    assert not (home / "data/autostart" / starter.SAVED).exists()


def test_it_works_once_an_administrator_has_allowed_lingering(home):
    (home / "no-polkit").touch()
    (home / "lingers").touch()
    autostart.turn_on([])
    assert autostart.is_on()


def test_a_container_is_told_to_use_dockers_own_way(home, monkeypatch):
    monkeypatch.setattr(systemd, "BOOTED", home / "missing")
    assert not autostart.is_available()
    with pytest.raises(autostart.AutostartError, match="--restart"):
        autostart.turn_on([])
    autostart.turn_off()


def test_a_folder_that_cannot_be_written_is_named(home):
    (home / ".config").touch()
    with pytest.raises(autostart.AutostartError, match=r"\.config.* can't be changed"):
        autostart.turn_on([])


@pytest.mark.parametrize("words", [("on", "--prot", "1"), ("on", "--port", "x"), ("off", "--lan")])
def test_a_mistyped_option_is_refused_at_once(words):
    with pytest.raises(CommandError):
        command(*words)
    assert not autostart.is_on()


def test_each_data_folder_is_switched_by_itself(home, settings):
    autostart.turn_on([])
    settings.DATA_DIR = data_folder.usual()
    settings.DATA_DIR.mkdir(parents=True)
    assert not autostart.is_on()
    assert "systemctl --user start kings-corner\n" in command("on")
    autostart.turn_off()
    settings.DATA_DIR = home / "data"
    assert autostart.is_on()


def test_a_secret_is_kept_only_where_nobody_else_can_read_it(home, monkeypatch):
    monkeypatch.setenv("KINGS_CORNER_EMAIL_URL", "smtp://me:hunter2@localhost")
    monkeypatch.setenv("SOME_OTHER_TOKEN", "not ours")
    autostart.turn_on([])
    texts = {file: file.read_text() for file in home.rglob("*") if file.is_file()}
    (kept,) = (file for file, text in texts.items() if "hunter2" in text)
    assert (kept.stat().st_mode | kept.parent.stat().st_mode) & 0o077 == 0
    assert not any("not ours" in text for text in texts.values())
    autostart.turn_off()
    assert not kept.exists()


def test_a_mac_gets_a_launch_agent(home, monkeypatch, settings):
    use(monkeypatch, launchd.Launchd, settings)
    assert "whenever you sign in" in command("on")
    (file,) = (home / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert (autostart.is_on(), f"{agent['Label']}.plist") == (True, file.name)
    assert agent["ProgramArguments"] == [sys.executable, "-I", str(script_in(home))]
    assert (agent["RunAtLoad"], agent["KeepAlive"]) == (True, {"SuccessfulExit": False})
    autostart.turn_off()
    assert (autostart.is_on(), file.exists()) == (False, False)

    settings.ROOT = home / "Downloads/kings-corner"
    with pytest.raises(autostart.AutostartError, match="out of Downloads"):
        autostart.turn_on([])
    assert not autostart.is_on()


def test_windows_gets_a_value_under_the_users_run_key(home, registry, settings):
    autostart.turn_on([])
    (((hive, key, _), value),) = registry.items()
    assert (hive, key) == ("HKCU", r"Software\Microsoft\Windows\CurrentVersion\Run")
    assert value == (f'"{Path(sys.base_prefix, "pythonw.exe")}" -I "{script_in(home)}"', 1)
    assert autostart.is_on()
    autostart.turn_off()
    assert (autostart.is_on(), registry) == (False, {})

    settings.DATA_DIR = home / ("long" * 50)
    settings.DATA_DIR.mkdir()
    with pytest.raises(autostart.AutostartError, match="too long"):
        autostart.turn_on([])


def test_on_windows_the_starter_itself_tries_again_until_the_site_stops_cleanly(
    home, monkeypatch, settings
):
    fails_twice = '[ "$1" = serve ] && echo >> tries && [ "$(wc -l < tries)" -eq 3 ]'
    as_a_clone(home, monkeypatch, settings, fails_twice)
    autostart.turn_on([])
    monkeypatch.setattr(starter, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(starter, "RETRY_SECONDS", 0)
    monkeypatch.chdir(home)
    starter.main(script_in(home).parent)
    assert autostart.log_file().read_text().count("Starting Kings Corner.") == 3


def test_a_clone_is_started_by_its_own_script_as_that_is_after_an_upgrade(
    home, monkeypatch, settings
):
    as_a_clone(home, monkeypatch, settings, "exit 1")
    monkeypatch.setenv("KINGS_CORNER_EMAIL_FROM", AWKWARD)
    autostart.turn_on(["--open", "--data-dir", "data", "--lan"])
    upgraded = '[ "$1" = serve ] && printf "%s\\n" "$@" "$KINGS_CORNER_EMAIL_FROM"; exit 7'
    as_a_clone(home, monkeypatch, settings, upgraded)
    autostart.log_file().write_text("x" * 2_000_000)
    assert boot(home).wait() == 7
    given = ["serve", "--data-dir", "data", "--lan", "--data-dir", str(home / "data"), AWKWARD]
    assert autostart.log_file().read_text().splitlines()[2:] == given

    shutil.rmtree(home / "clone")
    assert boot(home).wait() == 0
    assert "moved or deleted" in autostart.log_file().read_text()


async def test_it_starts_the_real_site_and_gives_way_to_one_that_is_running(home):
    port = free_port()
    autostart.turn_on(["--port", str(port)])
    async with Site(home) as by_hand:
        token = await by_hand.guest()
        assert boot(home).wait(60) == 0
        assert "already running" in autostart.log_file().read_text()

    process = boot(home)
    try:
        await until(lambda: f":{port}" in autostart.log_file().read_text(), 60)
        autostart.turn_off()
        by_hand.port = port
        assert await by_hand.table(token, ["human", "smart"])
        process.terminate()
        assert process.wait(30) == 0
    finally:
        process.kill()
    assert boot(home).wait(60) == 0
    with pytest.raises(httpx.ConnectError):
        await by_hand.request("GET", "/healthz")


def test_the_hosting_pages_switch(fresh_site, admin_client, home, monkeypatch):
    def switch(to):
        return admin_client.post("/admin/hosting/switch/autostart", {"to": to}, follow=True).text

    site = reach.Reach(reach.Options(host=None, lan=False, share=None))
    site.first_host()
    monkeypatch.setattr(reach, "_running", None)  # so that it is put back afterward
    site.begin(8123, listen_on=print, say=print)

    (home / "no-polkit").touch()
    assert "sudo loginctl enable-linger" in switch("on")
    assert not autostart.is_on()
    (home / "no-polkit").unlink()
    switch("on")
    assert switch("on").count("Turned starting with the computer on") == 1
    assert '"8123"' in (home / "data/autostart" / starter.SAVED).read_text()
    switch("off")
    assert not autostart.is_on()
