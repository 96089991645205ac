"""Installs the project's admin site in place of Django's."""

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "game.admin_site.AdminSite"
