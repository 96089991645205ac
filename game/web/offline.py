"""The page that downloads the game, and the pages that the browser keeps for when it is offline."""

from typing import Final

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import limits
from game.web import offline_files, pages
from game.web.forms import ComputerForm

# A kept page is shown long afterward, to whoever has the device.
_NOTHING_OF_THE_MOMENT: Final = {"site_notice": "", "messages": ()}


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    size = sum(file.transfer for file in offline_files.files(get_language()))
    return render(request, "offline/download.html", {"megabytes": size / 1e6})


@never_cache
@require_safe
def files(request: HttpRequest) -> HttpResponse:
    listed = [{"url": f.url, "bytes": f.bytes} for f in offline_files.files(get_language())]
    return JsonResponse({"version": offline_files.version(get_language()), "files": listed})


@never_cache
@require_safe
def engine(request: HttpRequest) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    return HttpResponse(offline_files.engine(get_language()), content_type="application/zip")


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/home.html", _NOTHING_OF_THE_MOMENT | {"form": ComputerForm()})


@never_cache
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    """A game, a lesson or a puzzle, by the address at which the service worker shows it."""
    return render(request, "offline/play.html", {"page": {}})


@never_cache
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", _NOTHING_OF_THE_MOMENT | pages.every_rule())


@never_cache
@require_safe
@csp_update({"style-src": [UNSAFE_INLINE]})
def unavailable(request: HttpRequest) -> HttpResponse:
    """For those with no download. It is kept by every browser, and so needs no other file."""
    return render(request, "offline/unavailable.html")
