"""Brings the database up to date, one process at a time."""

from typing import Final

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

_ADVISORY_LOCK: Final = 0x4B43


def migrate() -> None:
    try:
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
