"""Checks the host name of every request and socket, and works out the client's real address."""

from ipaddress import IPv6Address
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port
from django.utils import timezone

from game.common import news
from game.common.addresses import as_address, machine_names
from game.common.asgi import Application, Scope, header, respond
from game.common.public_address import OBSERVED

_UNKNOWN_HOST: Final = (
    b"This site does not answer to that name. Its host can allow it with --public-url.\n"
)


def gate(application: Application) -> Application:
    # Answer only to these names, against DNS rebinding.
    names = machine_names()

    async def guarded(scope: Scope, receive: Any, send: Any) -> None:
        host, _ = split_domain_port(header(scope, "host"))
        # Read each time, since a tunnel's address can change while the site runs.
        if is_public := host == urlsplit(settings.PUBLIC_URL).hostname:
            _note_public_visit(scope)
        if is_public or host in names or as_address(host):
            await application(_by_network(_past_proxies(scope)), receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await respond(send, 400, [(b"content-type", b"text/plain")], _UNKNOWN_HOST)

    return guarded


def _note_public_visit(scope: Scope) -> None:
    peer = scope["client"][0] if scope.get("client") else ""
    # A visitor can send that header too, but only a proxy would send it from a private address.
    address = as_address(peer)
    is_proxy = address and address.is_private and header(scope, "x-forwarded-for")
    OBSERVED.untrusted_proxy = peer if is_proxy and not _is_trusted(peer) else ""
    is_first, OBSERVED.last_visit = OBSERVED.last_visit is None, timezone.now()
    if is_first and news.listener:
        news.listener([news.SHARING])


def _past_proxies(scope: Scope) -> Scope:
    """Name the real client. Addresses to the left of the last trusted proxy could be forged."""
    if not scope.get("client") or not _is_trusted(client := scope["client"][0]):
        return scope
    hops = header(scope, "x-forwarded-for").replace(",", " ").split()
    while hops and _is_trusted(client):
        client = hops.pop()
    scope = {**scope, "client": (client, 0)}
    if scope["type"] == "http" and header(scope, "x-forwarded-proto") == "https":
        scope["scheme"] = "https"
    return scope


def _by_network(scope: Scope) -> Scope:
    """Reduce an IPv6 client to its /64, which is one home's, since limits go by address."""
    client = scope["client"][0] if scope.get("client") else ""
    if isinstance(address := as_address(client), IPv6Address):
        client = str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return {**scope, "client": (client, 0)}


def _is_trusted(host: str) -> bool:
    address = as_address(host)
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)
