"""The page that downloads the game, and the pages that the browser keeps for when it is offline."""

from typing import Final

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.common import limits
from game.common.views import address_of, uncached_page
from game.features.coach.practice_views import every_lesson
from game.views import offline_files
from game.views.rules import every_rule
from game.web.forms import ComputerForm

# A kept page is shown long afterward, to whoever has the device.
_NOTHING_OF_THE_MOMENT: Final = {"site_notice": "", "messages": (), "is_kept_offline": True}


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    size = sum(file.transfer for file in offline_files.files(get_language()))
    return render(request, "offline/download.html", {"megabytes": size / 1e6})


@uncached_page
def files(request: HttpRequest) -> HttpResponse:
    language = get_language()
    listing = {
        "version": offline_files.version(language),
        "engineUrl": offline_files.engine_url(language),
        "files": [{"url": each.url, "bytes": each.bytes} for each in offline_files.files(language)],
    }
    return JsonResponse(listing)


@uncached_page
def engine(request: HttpRequest, version: str) -> HttpResponse:
    if version != offline_files.version(get_language()):
        raise Http404
    limits.COSTLY_PAGES.spend(address_of(request))
    return HttpResponse(offline_files.engine(get_language()), content_type="application/zip")


@uncached_page
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/home.html", _NOTHING_OF_THE_MOMENT | {"form": ComputerForm()})


@uncached_page
def play(request: HttpRequest) -> HttpResponse:
    """A game, a lesson or a puzzle, by the address at which the service worker shows it."""
    page = {"engineUrl": offline_files.engine_url(get_language())}
    return render(request, "app.html", {"script": "offline-play.tsx", "page": page})


@uncached_page
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "learn.html", _NOTHING_OF_THE_MOMENT | every_lesson())


@uncached_page
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", _NOTHING_OF_THE_MOMENT | every_rule())


@uncached_page
@csp_update({"style-src": [UNSAFE_INLINE]})
def unavailable(request: HttpRequest) -> HttpResponse:
    """For those with no download. It is kept by every browser, and so needs no other file."""
    return render(request, "offline/unavailable.html")
