"""A backup is a SQLite database, whatever the site uses, so that later releases can migrate it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from config import copying, data_folder
from config.migrating import check_not_newer

ALIAS: Final = "backup"


def write(file: Path) -> None:
    """The site as it stood at one instant. The file appears only once it is whole."""
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = data_folder.private_file(Path(folder, "draft"))
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                copying.replace_everything(DEFAULT_DB_ALIAS, ALIAS)
        # Sessions are signed, so without the key no guest would find their games.
        with closing(sqlite3.connect(draft)) as backup, backup:
            backup.execute("CREATE TABLE secret_key AS SELECT ? AS key", [settings.SECRET_KEY])
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(file)


def read_key(file: Path) -> str:
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            if backup.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            return str(backup.execute("SELECT key FROM secret_key").fetchone()[0])
    except sqlite3.Error as error:
        raise CommandError(f"{file} can't be read as a backup: {error}.") from error


def restore(file: Path) -> None:
    """All or nothing."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(shutil.copyfile(file, Path(folder, "copy")))
        with _opened(copy):
            copying.replace_everything(ALIAS, DEFAULT_DB_ALIAS)


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """Makes the file a second database, with this release's tables."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[ALIAS] = connections.configure_settings({"default": database})["default"]
    try:
        check_not_newer(ALIAS)
        call_command("migrate", database=ALIAS, verbosity=0)
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]
        del connections.settings[ALIAS]
