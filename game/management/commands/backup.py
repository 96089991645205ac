import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError

from accounts.models import User
from game.models import Table
from game.server import backups, startup_checks
from game.server.migrate import adopt_a_backup, check_is_current


class Command(BaseCommand):
    help = "Copy the whole site to one file. It can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file = file.expanduser()
        if file.exists():
            raise CommandError(f"{file} is there already. Choose another name.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        try:
            check_is_current()
            adopt_a_backup()
            startup_checks.check_key()
            backups.write(file)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The backup could not be written: {error}") from error
        self.stdout.write(
            f"Saved to {file}. Tables: {Table.objects.count()}. Users: {User.objects.count()}."
            " It holds the secret key and every hand, so keep it private."
        )
