"""A backup is a SQLite database, whatever the site uses, so that later releases can migrate it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from game.common.clock import Clock
from game.models import HostingSettings, ServiceStatus, Table
from game.server import copy_database, data_folder
from game.server.migrate import check_not_newer
from game.services import outages

LOCK_TRIES: Final = 100


def write(file: Path) -> None:
    """Back up the site as of one instant. The file appears only once it is whole."""
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = data_folder.private_file(Path(folder, "draft"))
        if connection.vendor == "sqlite":
            # On a connection of its own, since VACUUM can't run within a restore's transaction.
            with closing(sqlite3.connect(connection.settings_dict["NAME"])) as site:
                site.execute("VACUUM INTO ?", [str(draft)])
        else:
            _copy_from_postgresql(draft)
        # Sessions are signed, so without the key no guest would find their games.
        with closing(sqlite3.connect(draft)) as backup, backup:
            # It has the table already if the database is itself a backup, not yet adopted.
            query = "CREATE TABLE IF NOT EXISTS secret_key AS SELECT ? AS key"
            backup.execute(query, [settings.SECRET_KEY])
            _erase_hosting(backup)
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(file)


def restore(copy: Path, before: Path, progress: copy_database.Progress) -> None:
    """Replace everything or nothing, and first back the site up to `before` unless it is empty.

    Writes wait from the start of that backup, so every move that was confirmed is in it.
    """
    with _opened(copy, "backup") as alias, closing(connection):
        check_not_newer(alias)
        call_command("migrate", database=alias, verbosity=0)
        with transaction.atomic():
            _keep_writers_out()
            if site_has_data():
                write(before)
            copy_database.replace_everything(alias, DEFAULT_DB_ALIAS, apps, progress)
            # Nobody could move between the backup and now.
            outages.record(outages.last_worked(), Clock())


def site_has_data() -> bool:
    return Table.objects.exists() or User.objects.exists()


def _erase_hosting(backup: sqlite3.Connection) -> None:
    """The Hosting page's choices and checks. Before an upgrade, their tables may not exist yet."""
    backup.execute("PRAGMA secure_delete = ON")
    for table in (HostingSettings._meta.db_table, ServiceStatus._meta.db_table):
        if backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            backup.execute(f"DELETE FROM {table}")


def _copy_from_postgresql(draft: Path) -> None:
    """With the tables that the site has now, which before an upgrade are an older release's."""
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    as_it_is = loader.project_state(applied).apps
    with _opened(draft, "draft") as alias, _unchanging_view():
        with connections[alias].schema_editor() as editor:
            for model in as_it_is.get_models():
                editor.create_model(model)
        for app, name in applied:
            MigrationRecorder(connections[alias]).record_applied(app, name)
        copy_database.replace_everything(DEFAULT_DB_ALIAS, alias, as_it_is)


def _keep_writers_out() -> None:
    """Until the transaction ends. On SQLite, beginning the transaction has done that."""
    if connection.vendor == "sqlite":
        return
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            # Writers take tables in other orders, so let go and try again rather than deadlock.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '300ms'")
                cursor.execute(f"LOCK {tables} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout = DEFAULT")
            return
        except OperationalError:
            if not tries_left:
                raise


@contextmanager
def _unchanging_view() -> Iterator[None]:
    """Reads see PostgreSQL at one instant. Within a restore, its locks already ensure that."""
    is_restoring = connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if not is_restoring:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


@contextmanager
def _opened(file: Path, alias: str) -> Iterator[str]:
    """Makes the file another database."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[alias] = connections.configure_settings({"default": database})["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        del connections.settings[alias]
