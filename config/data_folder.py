"""The folder that holds the SQLite file and the generated secret key."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

VARIABLE = "KINGS_CORNER_DATA_DIR"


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
            with file.open("w") as stream:
                stream.write(secrets.token_urlsafe(48))
                stream.flush()
                os.fsync(stream.fileno())
        return file.read_text()


def private_file(path: Path) -> Path:
    """The database holds sessions and undealt cards, so other users of the machine stay out."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
