"""Starts Kings Corner as it was when `autostart` was turned on.

The system runs a copy of this file, in the data folder. It uses only the standard library, since
after an upgrade the site's packages are not up to date until the site has been started.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Final

SAVED: Final = "saved.json"
LOG: Final = "log.txt"
RETRY_SECONDS: Final = 15
_LONGEST_LOG_BYTES: Final = 1_000_000
_NO_WINDOW: Final[int] = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def main(folder: Path) -> None:
    os.chdir(folder)
    # This loop is for Windows. Elsewhere the process becomes the site, and the system tries again.
    while start(folder) != 0:
        time.sleep(RETRY_SECONDS)


def start(folder: Path) -> int:
    """The site's exit status. It is 0, which means not to try again, if there is nothing to do."""
    if not (folder / SAVED).exists():
        return 0  # It has been turned off.
    saved = json.loads((folder / SAVED).read_text())
    environment = os.environ | saved["variables"] | {"PYTHONIOENCODING": "utf-8"}
    with _rotated_log(folder).open("ab", buffering=0) as log:

        def run(command: list[str]) -> int:
            return subprocess.call(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                creationflags=_NO_WINDOW,
            )

        log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Starting Kings Corner.\n".encode())
        if not os.access(saved["program"][0], os.X_OK):
            log.write(b"It has been moved or deleted. Start it by hand, and turn this on again.\n")
            return 0
        # Someone may have started it by hand first. With Redis, there is room for both.
        is_alone = not environment.get("REDIS_URL")
        if is_alone and run([*saved["program"], "autostart", "status"]) == 0:
            return 0
        serve = [*saved["program"], "serve", *saved["options"]]
        if sys.platform != "win32":
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
            os.execve(serve[0], serve, environment)
        return run(serve)


def _rotated_log(folder: Path) -> Path:
    log = folder / LOG
    if log.exists() and log.stat().st_size > _LONGEST_LOG_BYTES:
        log.replace(folder / f"older-{LOG}")
    return log


if __name__ == "__main__":
    main(Path(__file__).resolve().parent)
