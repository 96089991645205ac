from importlib import import_module

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    """Installs the project's admin site in place of Django's."""

    default_site = "game.admin.site.AdminSite"

    def ready(self) -> None:
        super().ready()
        # Importing these registers their models with the site.
        for module in ("site_settings", "tables", "users"):
            import_module(f"game.admin.{module}")
        for feature in ("clubs", "lobby", "tournaments"):
            import_module(f"game.features.{feature}.admin")
