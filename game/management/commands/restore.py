from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from game.models import Installation, Table
from game.server import backups, database_lock, restore_source, secret_key, startup_checks
from game.server.migrate import migrate


class Command(BaseCommand):
    help = "Replace the whole site with a backup, on SQLite or PostgreSQL. It can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a backup, a copied database, or a data folder")
        parser.add_argument("--replace", action="store_true", help="even if the site is not empty")
        # The site passes this when it restores itself. It reads the progress, and takes a new key.
        parser.add_argument("--by-the-site", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        self._is_by_the_site = options["by_the_site"]
        self._bar: tqdm[Any] | None = None
        with restore_source.opened(Path(file.strip().strip('"')).expanduser()) as source:
            self._restore(source, replace)

    def _restore(self, source: restore_source.Source, replace: bool) -> None:
        migrate()
        if backups.site_has_data() and not replace:
            raise CommandError("This site has games or users. Add --replace to set them aside.")
        startup_checks.has_the_databases_key()  # so that `SECRET_KEY` is spelled as the site's is
        key = source.key or settings.SECRET_KEY
        if key != settings.SECRET_KEY:
            self._check_key_can_change(key)
        before = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.backup"
        try:
            backups.restore(source.copy, before, self._show_progress)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored: {error}") from error
        finally:
            if self._bar is not None:
                self._bar.close()
        if before.exists():
            self.stdout.write(f"What the site had is saved. To undo this, restore {before}")
        if key != settings.SECRET_KEY:
            secret_key.write(settings.DATA_DIR, key)
        Installation.accept_key(key)
        if source.key is None:
            self.stdout.write(
                f"It came without its {secret_key.FILE} file. If it is from another site, guests"
                " will not be known until you put that file beside it, and restore it again."
            )
        self.stdout.write(
            f"Restored. Tables: {Table.objects.count()}. Users: {User.objects.count()}."
        )

    def _show_progress(self, done: int, rows: int) -> None:
        if self._is_by_the_site:
            self.stdout.write(f"{100 * done // rows}%")
            self.stdout.flush()
            return
        if self._bar is None:
            # Shown only if it takes long enough to wonder.
            self._bar = tqdm(
                total=rows, desc="Copying", unit=" rows", unit_scale=True, delay=2, mininterval=1
            )
        self._bar.update(done - self._bar.n)

    def _check_key_can_change(self, key: str) -> None:
        if secret_key.is_in_environment() and key != secret_key.as_written(settings.DATA_DIR):
            raise CommandError(
                "The backup was made with another secret key. Set KINGS_CORNER_SECRET_KEY to that"
                " one, or unset it to have the backup's key put in the data folder."
            )
        is_the_only_process = self._is_by_the_site and not settings.REDIS_URL
        if not is_the_only_process and database_lock.is_in_use():
            raise CommandError(
                "The backup was made with another secret key, so stop the site first."
            )
