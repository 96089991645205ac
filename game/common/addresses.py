"""The names and addresses that the site goes by."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Final

HIGHEST_PORT: Final = 65535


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
