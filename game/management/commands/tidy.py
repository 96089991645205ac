from typing import Any

from django.core.management import BaseCommand

from game.server.migrate import migrate
from game.services import cleanup


class Command(BaseCommand):
    help = "Delete tables that never started and guests who never played. `serve` does this daily."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        tables, guests = cleanup.tidy()
        self.stdout.write(f"Tables deleted: {tables}. Guests deleted: {guests}.")
