from typing import Any

from django.core.management import BaseCommand

from game.server import startup_checks
from game.server.migrate import migrate


class Command(BaseCommand):
    help = "Migrate the database and check the settings, as `serve` does before it starts."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        startup_checks.check()
        self.stdout.write("The database is up to date, and the settings are sound.")
