"""On Linux, a unit of the user's own systemd."""

import getpass
import os
import subprocess
import sys
from pathlib import Path
from typing import Final

import platformdirs

from game.server.autostart.manager import AutostartError, Manager
from game.server.autostart.starter import RETRY_SECONDS

# It exists only on a computer that systemd started, which a container usually is not.
BOOTED = Path("/run/systemd/system")
# systemd refuses some characters in a program's path that it takes in an argument, hence `sh`.
# With `mixed`, only the site is told to stop, and it stops its own tunnel and helpers.
_UNIT: Final = """\
[Unit]
Description=Kings Corner
StartLimitIntervalSec=0

[Service]
ExecStart=/bin/sh -c 'exec "$$@"' sh {python} -I {script}
Restart=on-failure
RestartSec={retry_seconds}
KillMode=mixed

[Install]
WantedBy=default.target
"""
_ESCAPES: Final = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "%": "%%", "$": "$$"})


class Systemd(Manager):
    when = "whenever this computer starts"

    def is_available(self) -> bool:
        return BOOTED.is_dir()

    def is_registered(self) -> bool:
        return (self._file.parent / "default.target.wants" / self._file.name).exists()

    def register(self, script: Path) -> None:
        _start_without_a_login()
        unit = _UNIT.format(
            python=_quoted(sys.executable), script=_quoted(str(script)), retry_seconds=RETRY_SECONDS
        )
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text(unit, "utf-8")
        self._systemctl("enable")

    def unregister(self) -> None:
        self._systemctl("disable")
        self._file.unlink()

    def how_to_start(self) -> str:
        return f"run: systemctl --user start {self.name}"

    def how_to_stop(self) -> str:
        return f"run: systemctl --user stop {self.name}"

    @property
    def _file(self) -> Path:
        return platformdirs.user_config_path("systemd") / "user" / f"{self.name}.service"

    def _systemctl(self, verb: str) -> None:
        ran = _run("systemctl", "--user", verb, self._file.name)
        if ran.returncode:
            raise AutostartError(
                f"systemd would not {verb} the site. Sign in to this computer as"
                f" {getpass.getuser()}, without su or sudo, start the site from there, and try"
                f" again. systemctl said: {ran.stderr.strip()}"
            )


def _start_without_a_login() -> None:
    """Unless a user "lingers", their units run only while they are signed in."""
    user = getpass.getuser()
    if _run("loginctl", "show-user", user, "--property=Linger").stdout.strip() == "Linger=yes":
        return
    if _run("loginctl", "--no-ask-password", "enable-linger", user).returncode:
        raise AutostartError(
            "This computer does not let your programs start before you sign in. Allow that, and"
            f" then try again. To allow it, run: sudo loginctl enable-linger {user}"
        )


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    # systemctl finds the user's systemd by this variable, which only a login sets.
    environment = {"XDG_RUNTIME_DIR": f"/run/user/{os.getuid()}", **os.environ}
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=30, env=environment)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AutostartError(
            f"{command[0]} is missing, or did not answer. Check that it works in a terminal."
        ) from error


def _quoted(argument: str) -> str:
    return f'"{argument.translate(_ESCAPES)}"'
