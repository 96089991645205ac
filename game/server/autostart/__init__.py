"""Starts this data folder's site whenever the user's computer starts, with no special rights.

Turning it on or off starts and stops nothing, so both are safe to ask of a running site.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Final

from django.conf import settings

from game.server import data_folder
from game.server.autostart import starter
from game.server.autostart.launchd import Launchd
from game.server.autostart.manager import AutostartError, Manager
from game.server.autostart.systemd import Systemd
from game.server.autostart.windows import RunKey

__all__ = ["AutostartError", "is_available", "is_on", "log_file", "manager", "turn_off", "turn_on"]

# Those that the site, PostgreSQL's client, the tunnels and uv read.
_KEPT_VARIABLES: Final = re.compile(
    r"(?i)(KINGS_CORNER_|PG|SSL_CERT_|LC_|UV_(?!RUN_)).*|.*_PROXY|(DATABASE|REDIS)_URL|PATH|LANG|TZ"
)


def manager() -> Manager:
    by_platform: dict[str, type[Manager]] = {"darwin": Launchd, "win32": RunKey}
    return by_platform.get(sys.platform, Systemd)(settings.DATA_DIR)


def is_available() -> bool:
    return manager().is_available()


def is_on() -> bool:
    return (_folder() / starter.SAVED).exists() and manager().is_registered()


def log_file() -> Path:
    return _folder() / starter.LOG


def turn_on(serve_options: list[str]) -> None:
    """The site will start with these options, and with this process's variables."""
    if not is_available():
        raise AutostartError(
            "This computer has no systemd to start the site with. In a container, give Docker"
            " --restart unless-stopped instead."
        )
    try:
        script = _write_starter(serve_options)
        manager().register(script)
    except OSError as error:
        raise AutostartError(_cannot_change(error)) from error
    finally:
        if not manager().is_registered():
            _forget_saved()


def turn_off() -> None:
    try:
        _forget_saved()
        if manager().is_registered():
            manager().unregister()
    except OSError as error:
        raise AutostartError(_cannot_change(error)) from error


def _folder() -> Path:
    return Path(settings.DATA_DIR, "autostart")


def _write_starter(serve_options: list[str]) -> Path:
    """The variables may hold passwords, so they go in a private file, and not to the system."""
    # The folder comes last, in case the options name it by a relative path.
    options = [each for each in serve_options if each != "--open"]
    options += ["--data-dir", str(settings.DATA_DIR)]
    variables = {name: os.environ[name] for name in filter(_KEPT_VARIABLES.fullmatch, os.environ)}
    variables[data_folder.VARIABLE] = str(settings.DATA_DIR)
    saved = {"program": _program(), "options": options, "variables": variables}
    _folder().mkdir(mode=0o700, exist_ok=True)
    data_folder.private_file(_folder() / starter.SAVED).write_text(json.dumps(saved, indent=2))
    # A copy, so that no upgrade can move it, or change what it expects to have been saved.
    return Path(shutil.copyfile(starter.__file__, _folder() / "start-kings-corner.py"))


def _forget_saved() -> None:
    if (_folder() / starter.SAVED).exists():
        (_folder() / starter.SAVED).unlink()


def _program() -> list[str]:
    """A copy of the repository is started through uv, which installs what an upgrade needs."""
    script = settings.ROOT / "scripts" / "kings-corner"
    if "UV" not in os.environ or not script.exists():
        return [sys.executable, "-m", "config.cli"]
    if sys.platform == "win32":
        project = str(settings.ROOT)
        return [os.environ["UV"], "run", "--project", project, "--no-dev", "kings-corner"]
    return [str(script)]


def _cannot_change(error: OSError) -> str:
    return (
        f"{error.filename or 'What starts with this computer'} can't be changed: {error.strerror}."
        " Check that your user may change it, and that the disk has room."
    )
