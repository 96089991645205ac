from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game.live import people  # noqa: PLC0415  # it needs the models to be loaded

        pre_delete.connect(people.before_deletion, sender=settings.AUTH_USER_MODEL)
