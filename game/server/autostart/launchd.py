"""On macOS, a launch agent. launchd reads the user's folder of them at each sign-in."""

import plistlib
import shlex
import sys
from pathlib import Path
from typing import Final

from django.conf import settings

from game.server.autostart.manager import AutostartError, Manager
from game.server.autostart.starter import RETRY_SECONDS

# Terminal has been allowed into these, but a program that launchd starts has not.
_PROTECTED_FOLDERS: Final = ("Desktop", "Documents", "Downloads")


class Launchd(Manager):
    def is_registered(self) -> bool:
        return self._file.exists()

    def register(self, script: Path) -> None:
        for needed in (settings.ROOT, settings.DATA_DIR):
            _check_is_not_protected(needed)
        agent = {
            "Label": self._label,
            "ProgramArguments": [sys.executable, "-I", str(script)],
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": RETRY_SECONDS,
            "ProcessType": "Interactive",  # or macOS would slow its use of the processor and disk
        }
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_bytes(plistlib.dumps(agent))
        self._file.chmod(0o644)  # launchd ignores one that others can change

    def unregister(self) -> None:
        self._file.unlink()

    def how_to_start(self) -> str:
        return f"run: launchctl bootstrap gui/$UID {shlex.quote(str(self._file))}"

    def how_to_stop(self) -> str:
        return f"run: launchctl bootout gui/$UID/{self._label}"

    @property
    def _label(self) -> str:
        return f"local.{self.name}"

    @property
    def _file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self._label}.plist"


def _check_is_not_protected(folder: Path) -> None:
    for name in _PROTECTED_FOLDERS:
        if folder.is_relative_to(Path.home() / name):
            raise AutostartError(
                f"macOS keeps programs that start by themselves out of {name}. Stop the site, move"
                f" {folder} into your home folder, start the site again, and then turn this on."
            )
