"""Shows times, and turns the day, in the visitor's time zone. A script puts that in a cookie."""

from collections.abc import Callable
from functools import cache
from typing import Final
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE: Final = "kings_corner_zone"

_known_zones: Final = cache(available_timezones)


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def in_the_visitors_zone(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE)
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return get_response(request)

    return in_the_visitors_zone
