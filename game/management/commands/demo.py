import secrets
from argparse import ArgumentParser
from random import Random
from typing import Any, Final

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from game.demo import community
from game.demo.games import play_games
from game.models import Table
from game.server.migrate import migrate

MOST_GAMES: Final = 10_000


class Command(BaseCommand):
    help = "Fill the site with games played by the computers, to see history and the admin at once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=100, help="default: 100")
        parser.add_argument("--anyway", action="store_true", help="even if the site has players")

    def handle(self, *args: Any, games: int, anyway: bool, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be between 1 and {MOST_GAMES}.")
        migrate()
        if not anyway and (Table.objects.exists() or User.objects.filter(is_staff=False).exists()):
            raise CommandError(
                "This site has players, and the demo's games could never be deleted from it. Add"
                " --data-dir with a new folder to keep them apart, or --anyway to go on."
            )
        # Always a new account, since a real person may have registered as "demo".
        username = f"demo-{secrets.token_hex(2)}"
        password = secrets.token_urlsafe(9)
        host = User.objects.create_user(username, password=password, name="Demo 1")
        friends = [User.create_guest(f"Demo {number}") for number in (2, 3, 4)]
        play_games(host, friends, games, Random())
        community.make(host, friends, Random())
        self.stdout.write(
            f"The computers have played {games} games, and a few more in a club and a tournament.\n"
            f"To see the history and the club, sign in as {username} with the password {password}\n"
            "To see the admin, make an account with the createsuperuser command."
        )
