"""Backs the site up into its data folder every day, and before each migration."""

import sqlite3
from typing import Any

from django.apps import AppConfig
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db import Error as DatabaseError
from django.db.migrations.recorder import MigrationRecorder

from game.jobs import periodic
from game.server import backups
from game.services import backup_folder


def daily() -> None:
    if problem := backup_folder.back_up_now():
        raise periodic.JobFailedError(f"The daily backup failed. {problem}")


def before_migrating(app_config: AppConfig, using: str, plan: list[Any], **signal: Any) -> None:
    """Django sends this signal once for each app, and for a backup's own file too."""
    if app_config.label != "game" or using != DEFAULT_DB_ALIAS or not plan:
        return
    applied = MigrationRecorder(connection).applied_migrations()
    if ("game", "0001_initial") not in applied:
        return
    try:
        # Labelled, so that an upgrade which keeps failing halfway can't push out the first one.
        with backup_folder.next_file("before-upgrade", f"step{len(applied)}") as file:
            backups.write(file)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise CommandError(
            f"The site was not upgraded, since it could not be backed up first: {error}"
        ) from error
