"""The link that brings friends to a table, its QR code, and how to make it reach farther."""

from typing import Literal

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import Struct

from accounts.models import User
from game.common import addresses, codes
from game.common.views import origin_of, uncached_page
from game.web import costly_pages
from game.web.table_lookup import table_or_404


class Invite(Struct, frozen=True):
    site: str
    url: str
    reach: Literal["computer", "network", "internet"]  # who can open it


def invite(request: HttpRequest, path: str) -> Invite:
    return invite_from(origin_of(request), path)


def invite_from(origin: str, path: str) -> Invite:
    """The link to `path` at the site's widest address, whichever one this browser came by."""
    if settings.PUBLIC_URL:
        return Invite(settings.PUBLIC_URL, settings.PUBLIC_URL + path, "internet")
    host, port = split_domain_port(origin.partition("//")[2])
    if settings.LAN_ADDRESS:
        site = addresses.site_url(settings.LAN_ADDRESS, port or 80)
        return Invite(site, site + path, "network")
    return Invite(origin, origin + path, "computer" if addresses.is_loopback(host) else "network")


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code_of(request, table_or_404(request, code).get_absolute_url())


def qr_code_of(request: HttpRequest, path: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    with costly_pages.limited(request):
        picture = segno.make_qr(invite(request, path).url)
    picture.save(response, kind="svg", border=2, omitsize=True)  # type: ignore[arg-type]
    return response


@uncached_page
def sharing_help(request: HttpRequest) -> HttpResponse:
    context = {
        "present_at": codes.read_code(request.GET.get("table", "")),
        "public_url": settings.PUBLIC_URL,
        "has_admin": User.objects.filter(is_superuser=True).exists(),
    }
    return render(request, "far_away.html", context)
