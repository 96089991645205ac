"""Brings the database up to date, one process at a time."""

from typing import Final

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from game.common import sql
from game.models import Installation
from game.server import data_folder, secret_key

_ADVISORY_LOCK: Final = 0x4B43


def migrate() -> None:
    check_is_the_sites_database()
    try:
        if connection.vendor == "postgresql":
            check_not_newer(DEFAULT_DB_ALIAS)
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
                call_command("migrate", verbosity=0)
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
        else:
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                check_not_newer(DEFAULT_DB_ALIAS)
                call_command("migrate", verbosity=0)
                adopt_a_backup()
    except DatabaseError as error:
        raise CommandError(f"The database can't be opened: {error}") from error
    finally:
        connection.close()


def adopt_a_backup() -> None:
    """Makes a backup that was put in the database's place into the site, secret key and all."""
    if "secret_key" not in connection.introspection.table_names():
        return
    ((key,),) = sql.select("SELECT key FROM secret_key")
    known, written = Installation.objects.first(), secret_key.as_written(settings.DATA_DIR)
    if not (known and any(map(known.has_key, (written, settings.SECRET_KEY)))):
        if not secret_key.is_in_environment():
            secret_key.write(settings.DATA_DIR, key)
        elif key not in (written, settings.SECRET_KEY):
            raise CommandError(
                "The database is a backup that was made with another secret key. Set"
                f" {secret_key.VARIABLE} to that one, or unset it to use the backup's."
            )
        settings.SECRET_KEY = key
        Installation.accept_key(key)
    sql.execute("DROP TABLE secret_key")


def check_is_the_sites_database() -> None:
    marker = settings.DATA_DIR / data_folder.ON_POSTGRESQL
    if connection.vendor == "sqlite" and marker.exists():
        raise CommandError(
            "This site's games are in PostgreSQL, but DATABASE_URL is not set. Set it again."
            f" To use SQLite instead, delete {marker}."
        )


def check_is_current() -> None:
    """Refuse a database that needs migrating, without doing so: an older release may be on it."""
    check_is_the_sites_database()
    check_not_newer(DEFAULT_DB_ALIAS)
    loader = MigrationLoader(connection)
    if not loader.applied_migrations:
        raise CommandError("There is no site here. Check --data-dir and DATABASE_URL.")
    if loader.disk_migrations.keys() - loader.applied_migrations.keys():
        raise CommandError("An older release wrote this data. Use that one, or run `serve` first.")


def check_not_newer(alias: str) -> None:
    loader = MigrationLoader(connections[alias])
    if any(
        app in ("accounts", "game")
        for app, _ in loader.applied_migrations.keys() - loader.disk_migrations.keys()
    ):
        raise CommandError(
            "This data was written by a newer release of Kings Corner. Upgrade to open it."
        )
