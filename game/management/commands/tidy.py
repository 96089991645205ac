from typing import Any

from django.core.management import BaseCommand

from config.migrating import migrate
from game import housekeeping


class Command(BaseCommand):
    help = "Delete tables that never started and guests who never played. `serve` does this daily."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        tables, guests = housekeeping.tidy()
        self.stdout.write(f"Tables deleted: {tables}. Guests deleted: {guests}.")
