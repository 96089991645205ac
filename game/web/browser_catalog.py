"""Serves the sentences that the browser's scripts need, as one file for each language.

A browser downloads its own language's once, compressed, and keeps it until a translation changes.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import to_locale
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

YEAR_SECONDS: Final = 365 * 24 * 60 * 60


@cache
def script(language: str) -> bytes:
    """Empty for English. `scripts/compile_catalogs.py` writes the others when the site is built."""
    for folder in settings.LOCALE_PATHS:
        file = Path(folder, to_locale(language), "browser.json")
        if file.exists():
            return b"window.catalog = " + file.read_bytes()
    return b""


@cache
def url(language: str) -> str:
    """Empty if the language needs no catalog."""
    if not script(language):
        return ""
    digest = hashlib.sha256(script(language)).hexdigest()[:12]
    return f"{settings.STATIC_URL}catalogs/{language}-{digest}.js"


class BrowserCatalogMiddleware(MiddlewareMixin):
    """Not a view, whose answer would vary by cookie and so be fetched again after each new one."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        for language, _ in settings.LANGUAGES:
            if request.path == url(language):
                return _serve(request, language)
        return None


@gzip_page
@cache_control(public=True, max_age=YEAR_SECONDS, immutable=True)
def _serve(request: HttpRequest, language: str) -> HttpResponse:
    return HttpResponse(script(language), content_type="text/javascript; charset=utf-8")
