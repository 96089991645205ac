from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from game.models import Installation
from game.server.migrate import migrate


class Command(BaseCommand):
    help = "Let the site start with a new secret key. Everyone is signed out, and guests for good."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        Installation.accept_key(settings.SECRET_KEY)
        self.stdout.write("The site will now start with this key, and no other.")
