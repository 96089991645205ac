"""Gives each page its language, and templates their filters and tags for it."""

from datetime import datetime, timedelta
from functools import cache

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.http import HttpRequest
from django.middleware import locale
from django.utils import formats, timezone, translation
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from game.common.messages import Text
from game.common.translation import translate
from game.models import Club
from game.web import browser_catalog

register = template.Library()


class LocaleMiddleware(locale.LocaleMiddleware):
    """As Django's, except that the admin's own pages are always in English."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith("/admin/") and not request.path.endswith("/hands/"):
            translation.activate("en")


@register.filter
def sentence(text: Text | None) -> str:
    """Translates a `Message`, which a template would otherwise print in English."""
    return translate(text or "")


@register.filter
def name_list(names: list[str]) -> SafeString:
    """Names in a row, each isolated so that a right-to-left one does not scramble the line."""
    return format_html_join(", ", "<bdi>{}</bdi>", ((name,) for name in names))


@register.filter
def name_in(user: User, club: Club) -> str:
    return club.name_of(user)


@register.filter(expects_localtime=True)
def recent_time(when: datetime) -> str:
    """How long ago, within a day, and otherwise the date.

    Past a day, `naturaltime` is long, and in German it is not grammatical.
    """
    now = timezone.localtime()
    if now - when < timedelta(days=1):
        return str(naturaltime(when))
    return formats.date_format(when, "MONTH_DAY_FORMAT" if when.year == now.year else "DATE_FORMAT")


@register.inclusion_tag("parts/languages.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, object]:
    """Not on a page that is kept for offline play, nor on the one for a crash."""
    request = context.get("request")
    if request is None or request.path.startswith("/offline/"):
        return {}
    # A form that is shown again is at its own address. A refused button's may take only a POST.
    was_button = request.method == "POST" and context.get("is_problem")
    return {
        "languages": [(code, _own_name(code)) for code, _ in settings.LANGUAGES],
        "current": translation.get_language(),
        "back_to": request.headers.get("Referer", "/") if was_button else request.get_full_path(),
    }


@cache
def _own_name(language: str) -> str:
    with translation.override(language):
        return translation.pgettext("the name of this catalog's language", "English")


@register.simple_tag
def browser_catalog_url() -> str:
    return browser_catalog.url(translation.get_language())
