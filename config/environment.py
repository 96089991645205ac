"""Reads the environment variables that hold addresses, and says what is wrong with one."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Final
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from game.common.addresses import HIGHEST_PORT

_DEFAULT_PORTS: Final = {"http": ":80", "https": ":443"}
# Up to the last @, unless that is in a query such as ?user=me@example.org.
_CREDENTIALS: Final = re.compile(r"(?s)([\w+]+://)(?!.*\?\w+=.*@)([^/].*)@")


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
    return with_escaped_password(url, "REDIS_URL")


def read_listening_address(typed: str) -> tuple[str, int] | None:
    """A port alone is for this computer only."""
    if not typed.strip():
        return None
    host, _, port = typed.strip().rpartition(":")
    if not port.isdecimal() or int(port) > HIGHEST_PORT:
        raise ImproperlyConfigured("KINGS_CORNER_METRICS must look like 9100 or 10.0.0.5:9100.")
    return host.strip("[]") or "127.0.0.1", int(port)


def read_email_url(typed: str) -> dict[str, object]:
    """Django's settings for that mail server."""
    url = with_escaped_password(typed, "KINGS_CORNER_EMAIL_URL")
    if urlsplit(url).scheme not in environ.Env.EMAIL_SCHEMES:
        message = "KINGS_CORNER_EMAIL_URL must look like smtp+tls://user:password@host:587."
        raise ImproperlyConfigured(message)
    found: dict[str, object] = environ.Env.email_url_config(url)
    scheme, port = urlsplit(url).scheme, found["EMAIL_PORT"]
    if scheme.startswith("smtp"):
        # On port 465 a server expects TLS from the first byte, whatever the scheme asks for.
        port = port or {"smtp": 25, "smtp+tls": 587}.get(scheme, 465)
        found |= {"EMAIL_BACKEND": "accounts.smtp.Backend", "EMAIL_PORT": port}
        if port == 465:
            found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found


def with_escaped_password(url: str, variable: str) -> str:
    """Lets a password be written as it is, with any # ? / or @ in it. No error quotes it."""
    if found := _CREDENTIALS.match(url):
        url = found[1] + quote(found[2], safe=":%") + url[found.end(2) :]
    try:
        # Reading a port checks it. PostgreSQL can be given several hosts.
        _ = [
            urlsplit(f"//{host}").port
            for host in urlsplit(url).netloc.rpartition("@")[2].split(",")
        ]
    except ValueError:
        message = f"{variable} can't be read. It should end like user:password@host:port."
        raise ImproperlyConfigured(message) from None
    return url
