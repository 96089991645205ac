"""What every page's template is given: the admin's notice, and the front end's build."""

from collections.abc import Callable

from django.http import HttpRequest

from game.common.build import build_id
from game.models import SiteSettings


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    return {"site_notice": lambda: SiteSettings.current().notice, "build": build_id}
