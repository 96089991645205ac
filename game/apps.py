from importlib import import_module

from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        # Importing these registers their signal receivers and outbox consumers.
        for module in ("game.services.account_changes", "game.jobs.outbox_handlers"):
            import_module(module)
