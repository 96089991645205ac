from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from game.hosting import setup_key
from game.server.migrate import migrate


class Command(createsuperuser.Command):
    """Django's command, made to work before the site has ever been started."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
        setup_key.withdraw()
