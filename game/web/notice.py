"""Gives every page the admin's notice."""

from collections.abc import Callable

from django.http import HttpRequest

from game.models import SiteSettings


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    return {"site_notice": lambda: SiteSettings.current().notice}
