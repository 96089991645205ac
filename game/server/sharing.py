"""Turns a tunnel on and off while the site runs, and keeps the settings in step with it."""

import sys
import threading
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_network
from typing import Final

from django.conf import settings
from django.db import connection

from game.common import addresses, failures, news
from game.common.public_address import OBSERVED
from game.models import HostingSettings
from game.server import terminal_qr
from game.server.tunnels.services import Service, Step
from game.server.tunnels.tunnel import Status, Tunnel

# So that a host who turns it off through the tunnel still gets the answer.
SECONDS_TO_CLOSE: Final = 1.0
STARTING: Final = "It is starting."
_THE_TUNNEL: Final = ip_network("127.0.0.1")


class Sharing:
    def __init__(self, port: int, say: Callable[[str], None]) -> None:
        """`say` prints a line for the host."""
        self._local_url, self._say = addresses.site_url("127.0.0.1", port), say
        self._own_proxies = list(settings.TRUSTED_PROXIES)
        self._tunnel: Tunnel | None = None
        self._lock = threading.RLock()
        self.status: Status | None = None  # None while it is off

    def open_or_fail(self, service: Service) -> None:
        """Waits until it is open. Raises TunnelError."""
        self._prepare(service).open()

    def turn_on(self, service: Service, last_url: str = "") -> None:
        """Returns at once. With a `last_url`, players are waiting, so the clocks wait too."""
        with self._lock:
            if self._tunnel is None:
                settings.PUBLIC_URL, OBSERVED.tunnel_problem = last_url, last_url and STARTING
                self._prepare(service).keep_open()
        news.announce(news.SHARING)

    def turn_off(self) -> None:
        with self._lock:
            if self._tunnel:
                self._tunnel.close(SECONDS_TO_CLOSE)
                self._tunnel, self.status = None, None
                settings.PUBLIC_URL, settings.TRUSTED_PROXIES = "", self._own_proxies
                OBSERVED.tunnel_problem, OBSERVED.last_visit = "", None
                OBSERVED.is_a_tunnels = False
        news.announce(news.SHARING)

    def _prepare(self, service: Service) -> Tunnel:
        def report(status: Status) -> None:
            with self._lock:
                if tunnel is self._tunnel:
                    self._follow(status)
            with failures.surviving("Telling of the tunnel"), closing(connection):
                if status.step == Step.DONE and not service.is_temporary:
                    HostingSettings.objects.filter(shared=True).update(shared_at=status.url)
                news.announce(news.SHARING)

        settings.TRUSTED_PROXIES = [*self._own_proxies, _THE_TUNNEL]
        OBSERVED.is_a_tunnels, OBSERVED.is_temporary = True, service.is_temporary
        self.status = Status(Step.INSTALL, STARTING)
        tunnel = self._tunnel = Tunnel(service, self._local_url, report)
        return tunnel

    def _follow(self, status: Status) -> None:
        said = self.status.problem.partition("\n")[0] if self.status else ""
        self.status = status
        if status.step == Step.DONE:
            self._share_at(status.url, is_first=said == STARTING)
            return
        # One that has never opened has no players to keep out, and must not stop the clocks.
        OBSERVED.tunnel_problem = settings.PUBLIC_URL and status.problem
        if status.problem.partition("\n")[0] != said:
            self._say(f"Distant players can't reach the site, which keeps trying. {status.problem}")

    def _share_at(self, url: str, is_first: bool) -> None:
        OBSERVED.tunnel_problem, last_url, settings.PUBLIC_URL = "", settings.PUBLIC_URL, url
        if url == last_url and not is_first:
            self._say(f"The site can be reached again at {url}")
            return
        if last_url not in ("", url):
            OBSERVED.last_visit = None
            self._say("The address has changed. Send everyone the new one.")
        self._say(announcement(url))
        if OBSERVED.is_temporary:
            self._say(
                "This address is for one evening: it will change at the next start, and guests"
                " will be strangers at the new one. It has room for about 150 people.\n"
                "For games over days, or a crowd, use --share tailscale."
            )


def announcement(url: str) -> str:
    """For the terminal."""
    return (
        f"Kings Corner is running at {url}\nOpen that address yourself, and send it to the others."
        f"\n{terminal_qr.draw(url, sys.stdout.encoding)}"
    )
