"""The visitor's time zone, in which times are shown and the day turns. A script sets the cookie."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE: Final = "kings_corner_zone"

known_zones: Final = cache(available_timezones)


def zone_from(cookies: Mapping[str, str]) -> ZoneInfo:
    name = cookies.get(COOKIE)
    return ZoneInfo(name if name and name in known_zones() else "UTC")


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def in_the_visitors_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_from(request.COOKIES)):
            return get_response(request)

    return in_the_visitors_zone
