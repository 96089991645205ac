"""Keeps an SQLite database in the one file that a host sees, copies and replaces.

While it is open, its latest changes are in a second file beside it, the write-ahead log.
"""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Final, NoReturn
from urllib.parse import quote

from django.db import connection

# This moves the log into the database and deletes it, unless another process has them open.
_STOP_USING_A_LOG: Final = """
import contextlib, sqlite3, sys
with contextlib.suppress(sqlite3.Error):
    sqlite3.connect(sys.argv[1], timeout=0).execute("PRAGMA journal_mode=DELETE")
"""
_USES_A_LOG_AT: Final = 18  # the byte of the file's header that is 2 if it does


def log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def exit_leaving_one_file() -> NoReturn:
    """Ends the process at once, although its other threads have the database open."""
    if connection.vendor == "sqlite":
        file = str(connection.settings_dict["NAME"])
        if sys.platform != "win32":
            # Becoming another program ends those threads, and closes their connections.
            os.execv(sys.executable, [sys.executable, "-I", "-S", "-c", _STOP_USING_A_LOG, file])
        empty_the_log(file)
    os._exit(0)


def empty_the_log(file: str) -> None:
    with suppress(sqlite3.Error):
        sqlite3.connect(file).execute("PRAGMA wal_checkpoint(TRUNCATE)").connection.close()


def set_aside_a_stray_log(file: Path) -> None:
    """Call it before the database is opened. If a crash left a log, and a backup or a stopped
    site's file has since been copied over the database, SQLite would corrupt that with the log."""
    log = log_of(file)
    if not log.exists():
        return
    with file.open("rb") as database:
        header = database.read(_USES_A_LOG_AT + 1)
    if header[_USES_A_LOG_AT:] == b"\1" or _is_whole_only_without(file, log):
        log.replace(log.with_name(f"{log.name}.of-the-replaced-database"))


def _is_whole_only_without(file: Path, log: Path) -> bool:
    """Checking reads all of it, so that is done only if it has changed since the log did."""
    with suppress(FileNotFoundError):
        # Windows does not record when a file was replaced.
        may_be_replaced = sys.platform == "win32" or file.stat().st_ctime > log.stat().st_mtime
        if may_be_replaced and log.stat().st_size:
            return not _is_whole(file, "mode=ro") and _is_whole(file, "immutable=1")
    return False


def _is_whole(file: Path, how: str) -> bool:
    """An `immutable` database is read without its log."""
    uri = f"file:{quote(str(file))}?{how}"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return bool(database.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        return how == "mode=ro"  # It is locked or can't be opened, which shows nothing.
    except sqlite3.DatabaseError:
        return False
