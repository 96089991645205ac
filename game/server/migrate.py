"""Brings the database up to date, one process at a time."""

from typing import Final

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from game.server import data_folder

_ADVISORY_LOCK: Final = 0x4B43


def migrate() -> None:
    check_is_the_sites_database()
    try:
        check_not_newer(DEFAULT_DB_ALIAS)
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
                call_command("migrate", verbosity=0)
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
        else:
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                call_command("migrate", verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database can't be opened: {error}") from error
    finally:
        connection.close()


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
