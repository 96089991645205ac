from typing import Any

from django.core.management import BaseCommand

from game.features.ratings import updates
from game.server.migrate import migrate


class Command(BaseCommand):
    help = "Work out every rating again from the stored games."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        self.stdout.write(f"Games rated: {updates.rebuild():,}.")
