"""The folder of automatic backups: making one there, and keeping only the latest few."""

import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Final, Literal, TypeAlias

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from game.models import ServiceStatus

Reason: TypeAlias = Literal["daily", "before-upgrade", "on-request"]

MOST_KEPT: Final[dict[Reason, int]] = {"daily": 7, "before-upgrade": 3, "on-request": 1}


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def files(reason: Reason | Literal["*"] = "*") -> list[Path]:
    """Newest first. One that is dated in the future was made before the clock went back."""
    next_minute = _stamp(timezone.now() + timedelta(minutes=1))
    found = folder().glob(f"*-{reason}.backup")
    return sorted(found, key=lambda file: (file.name < next_minute, file.name), reverse=True)


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d-%H%M%S}"


@contextmanager
def next_file(reason: Reason, label: str = "") -> Iterator[Path]:
    """The path for a new backup. Older ones go only once it has been written. Raises OSError.

    One with a `label` replaces any earlier one with that label.
    """
    folder().mkdir(mode=0o700, exist_ok=True)
    with FileLock(settings.DATA_DIR / "backups.lock"):
        for draft in folder().glob("tmp*/"):  # left by a power cut
            shutil.rmtree(draft)
        last_size = max((file.stat().st_size for file in files()), default=0)
        if shutil.disk_usage(folder()).free < 2 * last_size:
            raise OSError(errno.ENOSPC, "Another backup would leave too little room for games")
        ending = "-".join(filter(None, [label, f"{reason}.backup"]))
        yield folder() / f"{_stamp(timezone.now())}-{ending}"
        labelled = [file for file in files(reason) if label and file.name.endswith(f"-{ending}")]
        for same in labelled[1:]:
            same.unlink()
        for old in files(reason)[MOST_KEPT[reason] :]:
            old.unlink()


def back_up_now(reason: Reason = "daily") -> str:
    """Returns what went wrong, if anything. Another process does it, so that no move waits."""
    problem = ""
    try:
        with next_file(reason) as file:
            if not file.exists():  # as it does after a second tap
                _run_backup_command(file)
    except subprocess.CalledProcessError as error:
        problem = error.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ") or str(
            error
        )
    except OSError as error:
        problem = str(error)
    ServiceStatus.record("backup", problem)
    return problem


def _run_backup_command(file: Path) -> None:
    # The path is for a site that runs from a clone without having been installed.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", "django", "backup", str(file)]
    subprocess.run(command, env=environment, capture_output=True, errors="replace", check=True)
