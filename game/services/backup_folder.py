"""The folder of automatic backups: making one, copying it, and keeping only the latest few."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Final, Literal, TypeAlias

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from game.common.subcommands import failure_in, start_command
from game.models import HostingSettings, ServiceStatus

Reason: TypeAlias = Literal["daily", "before-upgrade", "on-request"]

MOST_KEPT: Final[dict[Reason, int]] = {"daily": 7, "before-upgrade": 3, "on-request": 1}


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def copies_folder() -> Path | None:
    """The second folder, if the host has chosen one. It may be on a disk that is unplugged."""
    chosen = HostingSettings.current().copies_folder
    return Path(chosen) if chosen else None


def files(reason: Reason | Literal["*"] = "*", within: Path | None = None) -> list[Path]:
    """Newest first. One that is dated in the future was made before the clock went back."""
    next_minute = _stamp(timezone.now() + timedelta(minutes=1))
    found = (within or folder()).glob(f"[0-9]*-{reason}.backup")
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
        _delete_old(reason, folder())


def back_up_now(reason: Reason = "daily") -> str:
    """Returns what went wrong, if anything. Another process does it, so that no move waits."""
    problem = ""
    try:
        with next_file(reason) as file:
            if not file.exists():  # as it does after a second tap
                _run_backup_command(file)
    except OSError as error:
        problem = str(error)
    ServiceStatus.record("backup", problem)
    if not problem:
        _copy_latest(reason)
    return problem


def _copy_latest(reason: Reason) -> None:
    """To the second folder, if there is one."""
    if (second := copies_folder()) is None:
        return
    problem = ""
    try:
        with FileLock(settings.DATA_DIR / "backups.lock"):
            for file in files(reason)[:1]:
                _copy_whole(file, second / file.name)
            _delete_old(reason, second)
    except FileNotFoundError:
        # It is not made again, since it would then be on this computer's own disk.
        problem = f"The folder {second} is not there. Plug its disk in, or choose it again."
    except OSError as error:
        problem = f"{second} can’t be written to: {error.strerror}."
    ServiceStatus.record("backup copy", problem)


def _copy_whole(file: Path, copy: Path) -> None:
    """The copy gets its name only once it is all on the disk."""
    draft = copy.with_name("unfinished-copy")
    draft.touch(mode=0o600)
    with file.open("rb") as source, draft.open("wb") as target:
        shutil.copyfileobj(source, target)
        target.flush()
        os.fsync(target.fileno())
    made = file.stat().st_mtime
    os.utime(draft, (made, made))
    draft.replace(copy)


def _delete_old(reason: Reason, within: Path) -> None:
    for old in files(reason, within)[MOST_KEPT[reason] :]:
        old.unlink()


def _run_backup_command(file: Path) -> None:
    with start_command("backup", str(file)) as command:
        output = command.communicate()[0]
    if command.returncode:
        raise OSError(failure_in(output))
