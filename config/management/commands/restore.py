import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.models import User
from config import backups, data_folder, sole_use
from config.migrating import migrate
from game.models import Installation, Table


class Command(BaseCommand):
    help = "Replace the whole site with a backup, on SQLite or PostgreSQL. It can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="even if the site is not empty")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        file = file.expanduser()
        key = backups.read_key(file)
        migrate()
        has_data = Table.objects.exists() or User.objects.exists()
        if has_data and not replace:
            raise CommandError("This site has games or users. Add --replace to set them aside.")
        if key != settings.SECRET_KEY:
            self._check_key_can_change()
        try:
            if has_data:
                before = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.backup"
                backups.write(before)
                self.stdout.write(f"What the site had is saved in {before}.")
            backups.restore(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored: {error}") from error
        if key != settings.SECRET_KEY:
            data_folder.replace_secret_key(settings.DATA_DIR, key)
        Installation.accept_key(key)
        self.stdout.write(
            f"Restored. Tables: {Table.objects.count()}. Users: {User.objects.count()}."
        )

    def _check_key_can_change(self) -> None:
        if os.environ.get("KINGS_CORNER_SECRET_KEY"):
            raise CommandError(
                "The backup was made with another secret key. Set KINGS_CORNER_SECRET_KEY to that"
                " one, or unset it to have the backup's key put in the data folder."
            )
        if sole_use.is_in_use():
            raise CommandError(
                "The backup was made with another secret key, so stop the site first."
            )
