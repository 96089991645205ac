"""The address that distant players use: the settings that follow from it, and how it is doing."""

from dataclasses import dataclass
from datetime import datetime
from typing import Final

HSTS_SECONDS: Final = 30 * 24 * 60 * 60


def settings_for(url: str) -> dict[str, object]:
    """Django's settings for a site that is only at this address, which is empty if it has none."""
    is_https = url.startswith("https:")
    return {
        "SESSION_COOKIE_SECURE": is_https,
        "CSRF_COOKIE_SECURE": is_https,
        "CSRF_TRUSTED_ORIGINS": [url] if url else [],
        # On plain http browsers ignore this header, and log an error about it.
        "SECURE_CROSS_ORIGIN_OPENER_POLICY": "same-origin" if is_https else None,
        "SECURE_HSTS_SECONDS": HSTS_SECONDS if is_https else 0,
    }


@dataclass
class Observed:
    """What this process has seen of the public address, for the admin's pages."""

    last_visit: datetime | None = None
    untrusted_proxy: str = ""  # its address, if the last visit came through one
    tunnel_problem: str = ""  # what to do, while the tunnel is down
    is_a_tunnels: bool = False  # Then the site's local addresses work too.
    is_temporary: bool = False


OBSERVED: Final = Observed()
