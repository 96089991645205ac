from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.models import User


class Command(changepassword.Command):
    """Django's command, which refuses a guest before it asks for anything."""

    def handle(self, *args: Any, **options: Any) -> str:
        if User.objects.filter(username=options["username"], is_guest=True).exists():
            raise CommandError(
                "A guest has no password. To let them back in, open their page in the admin,"
                " under People, and press Lost their phone."
            )
        return str(super().handle(*args, **options))
