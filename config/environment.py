"""Reads the environment variables that hold addresses, and says what is wrong with one."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Final
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from game.common.addresses import HIGHEST_PORT

_DEFAULT_PORTS: Final = {"http": ":80", "https": ":443"}


def read_public_url(typed: str) -> str:
    """The origin as a browser writes it, or "" if nothing was given."""
    if not typed.strip():
        return ""
    url = urlsplit(typed.strip().lower())
    if url.scheme not in _DEFAULT_PORTS or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            "--public-url or KINGS_CORNER_PUBLIC_URL must look like https://cards.example.org,"
            " with no path."
        )
    host = url.netloc.encode("idna").decode().removesuffix(_DEFAULT_PORTS[url.scheme])
    return f"{url.scheme}://{host}"


def read_push_origins(typed: str) -> list[str]:
    try:
        return [read_public_url(word) for word in typed.replace(",", " ").split()]
    except ImproperlyConfigured as error:
        message = "KINGS_CORNER_PUSH_ORIGINS must list origins, like https://push.example.org."
        raise ImproperlyConfigured(message) from error


def read_proxies(typed: str) -> list[IPv4Network | IPv6Network]:
    words = typed.lower().replace("localhost", "127.0.0.1 ::1").replace(",", " ").split()
    try:
        return [ip_network(word, strict=False) for word in words]
    except ValueError as error:
        raise ImproperlyConfigured(
            "--trusted-proxies or KINGS_CORNER_TRUSTED_PROXIES must list addresses,"
            " like 127.0.0.1,10.0.0.0/8."
        ) from error


def read_redis_url(typed: str) -> str:
    url = typed.strip()
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379.")
    return url


def read_listening_address(typed: str) -> tuple[str, int] | None:
    """A port alone is for this computer only."""
    if not typed.strip():
        return None
    host, _, port = typed.strip().rpartition(":")
    if not port.isdecimal() or int(port) > HIGHEST_PORT:
        raise ImproperlyConfigured("KINGS_CORNER_METRICS must look like 9100 or 10.0.0.5:9100.")
    return host.strip("[]") or "127.0.0.1", int(port)
