"""The link that brings friends to a table."""

from typing import Literal

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from msgspec import Struct

from game.common import addresses


class Invite(Struct, frozen=True):
    site: str
    url: str
    reach: Literal["computer", "network", "internet"]  # who can open it


def invite(request: HttpRequest, path: str) -> Invite:
    """The link to `path` at the site's widest address, whichever one this browser came by."""
    if settings.PUBLIC_URL:
        return Invite(settings.PUBLIC_URL, settings.PUBLIC_URL + path, "internet")
    if settings.LAN_ADDRESS:
        site = addresses.site_url(settings.LAN_ADDRESS, request.get_port())
        return Invite(site, site + path, "network")
    site = f"{request.scheme}://{request.get_host()}"
    host, _ = split_domain_port(request.get_host())
    return Invite(site, site + path, "computer" if addresses.is_loopback(host) else "network")
