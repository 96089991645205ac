from typing import Any

from django.core.management import BaseCommand

from config import startup
from config.migrating import migrate


class Command(BaseCommand):
    help = "Migrate the database and check the settings, as `serve` does before it starts."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        startup.check()
        self.stdout.write("The database is up to date, and the settings are sound.")
