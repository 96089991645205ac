"""The secret key, which comes from the environment or from a file in the data folder."""

import os
import secrets
from pathlib import Path
from typing import Final

from filelock import FileLock

from game.server.data_folder import private_file

VARIABLE: Final = "KINGS_CORNER_SECRET_KEY"
FILE: Final = "secret-key"


def as_written(folder: Path) -> str:
    """The key with any white space around it. The first start generates one."""
    if is_in_environment():
        return os.environ[VARIABLE]
    # The lock keeps processes that start together from making one each.
    with FileLock(folder / f"{FILE}.lock"):
        if not in_file(folder).strip():
            write(folder, secrets.token_urlsafe(48))
        return in_file(folder)


def trimmed(written: str) -> str:
    """The key without the byte order mark or the newline that an editor may have added."""
    return written.removeprefix("\ufeff").strip()


def is_in_environment() -> bool:
    return bool(os.environ.get(VARIABLE, "").strip())


def in_file(folder: Path) -> str:
    file = folder / FILE
    return file.read_text("utf-8") if file.exists() else ""


def write(folder: Path, key: str) -> None:
    with private_file(folder / FILE).open("w", encoding="utf-8") as stream:
        stream.write(key)
        stream.flush()
        os.fsync(stream.fileno())
