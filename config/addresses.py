"""The names and addresses that the site goes by."""

import socket
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Final
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

HIGHEST_PORT: Final = 65535
_DEFAULT_PORTS: Final = {"http": ":80", "https": ":443"}


def read_public_url(typed: str) -> str:
    """The origin as a browser writes it, or "" if nothing was given."""
    if not typed.strip():
        return ""
    url = urlsplit(typed.strip().lower())
    if url.scheme not in _DEFAULT_PORTS or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            "KINGS_CORNER_PUBLIC_URL must look like https://cards.example.org, with no path."
        )
    host = url.netloc.encode("idna").decode().removesuffix(_DEFAULT_PORTS[url.scheme])
    return f"{url.scheme}://{host}"


def read_proxies(typed: str) -> list[IPv4Network | IPv6Network]:
    words = typed.lower().replace("localhost", "127.0.0.1 ::1").replace(",", " ").split()
    try:
        return [ip_network(word, strict=False) for word in words]
    except ValueError as error:
        message = "KINGS_CORNER_TRUSTED_PROXIES must list addresses, like 127.0.0.1,10.0.0.0/8."
        raise ImproperlyConfigured(message) from error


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


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = as_address(host)
    return address.is_loopback if address else host == "localhost"


def machine_names() -> set[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {"localhost", name, short, f"{short}.local"}


def lan_address() -> str:
    """This machine's address on the network it uses by default, or its name if it has none."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: connecting a datagram socket only consults the routing table.
            probe.connect(("203.0.113.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def site_url(host: str, port: int | str) -> str:
    bare = host.strip("[]")
    return f"http://[{bare}]:{port}" if ":" in bare else f"http://{bare}:{port}"
