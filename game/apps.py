from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game import registry  # noqa: PLC0415 (It imports the models.)

        registry.install()
