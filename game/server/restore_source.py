"""Reads whatever a host gives to `restore`: a backup, a copied database, or a whole data folder."""

import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from game.server import data_folder, secret_key, sqlite_file

_SQLITE_HEADER: Final = b"SQLite format 3\0"


class Source(NamedTuple):
    copy: Path  # which the restore may change
    key: str | None  # None for a database that was copied without its secret key


@contextmanager
def opened(given: Path) -> Iterator[Source]:
    """It is copied before it is read, since SQLite can't open a file on every network share."""
    file = given / data_folder.DATABASE if given.is_dir() else given
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder, "copy")
        try:
            _check_is_a_database(given, file)
            shutil.copyfile(file, copy)
            if sqlite_file.log_of(file).exists():
                shutil.copyfile(sqlite_file.log_of(file), sqlite_file.log_of(copy))
                sqlite_file.set_aside_a_stray_log(copy)
            key = _checked_key(copy) or secret_key.trimmed(secret_key.in_file(file.parent))
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"{given} can't be read as a backup: {error}.") from error
        yield Source(copy, key or None)


def _check_is_a_database(given: Path, file: Path) -> None:
    if file.name == data_folder.DATABASE and file.with_name(data_folder.ON_POSTGRESQL).exists():
        raise CommandError(
            f"That site has moved to PostgreSQL, so {file} is out of date. Name one of its backups."
        )
    if not file.exists():
        where = "is a folder with no database in it" if given.is_dir() else "does not exist"
        raise CommandError(f"{given} {where}. Name a .backup file, a database or a data folder.")
    if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise CommandError(f"{given} is this site's own data, so there is nothing to restore.")
    with file.open("rb") as stream:
        header = stream.read(len(_SQLITE_HEADER))
    if not header:
        raise OSError("it is empty, so copy it again")
    if header != _SQLITE_HEADER:
        is_packed = zipfile.is_zipfile(file)
        raise OSError("it is a zip file, so unpack it" if is_packed else "it is not a database")


def _checked_key(copy: Path) -> str:
    """The key that a backup holds. Empty for a plain database."""
    with closing(sqlite3.connect(copy)) as database:
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if "game_table" not in tables:
            raise sqlite3.DatabaseError("it has no Kings Corner site in it")
        if "secret_key" not in tables:
            return ""
        return str(database.execute("SELECT key FROM secret_key").fetchone()[0])
