"""The folder that holds the SQLite file and the generated secret key."""

import os
from pathlib import Path

import platformdirs

VARIABLE = "KINGS_CORNER_DATA_DIR"
DATABASE = "kings-corner.sqlite3"
ON_POSTGRESQL = "moved-to-postgresql"  # a marker


def usual() -> Path:
    return platformdirs.user_data_path("kings-corner", False).resolve()


def prepare() -> Path:
    folder = Path(os.environ.get(VARIABLE) or usual()).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create the file, if need be, so that only this user of the machine can read it."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
