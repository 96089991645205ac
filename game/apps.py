from importlib import import_module
from typing import Final

from django.apps import AppConfig

# Importing these registers their signal receivers, outbox consumers and periodic jobs.
SELF_REGISTERING: Final = (
    "game.services.account_changes",
    "game.clubs.activity",
    "game.clubs.membership",
    "game.clubs.results",
    "game.lobby.moderation",
    "game.lobby.quick_games",
    "game.tournaments.entries",
    "game.tournaments.rounds",
    "game.daily.deals",
    "game.daily.puzzle_streaks",
    "game.ratings.updates",
    "game.notifications.emails",
    "game.notifications.subscriptions",
    "game.notifications.triggers",
    "game.jobs.outbox_handlers",
    "game.server.automatic_backups",
)


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        for module in SELF_REGISTERING:
            import_module(module)
