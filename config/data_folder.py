"""The folder that holds the SQLite file and the generated secret key."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

VARIABLE = "KINGS_CORNER_DATA_DIR"
DATABASE = "kings-corner.sqlite3"
ON_POSTGRESQL = "moved-to-postgresql"  # a marker


def prepare() -> Path:
    chosen = os.environ.get(VARIABLE) or platformdirs.user_data_dir("kings-corner", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Generated once. The lock keeps processes that start together from making one each."""
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text():
            replace_secret_key(folder, secrets.token_urlsafe(48))
        return file.read_text()


def replace_secret_key(folder: Path, key: str) -> None:
    with private_file(folder / "secret-key").open("w") as stream:
        stream.write(key)
        stream.flush()
        os.fsync(stream.fileno())


def private_file(path: Path) -> Path:
    """The database holds sessions and undealt cards, so other users of the machine stay out."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
