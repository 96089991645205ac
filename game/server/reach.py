"""Who can reach this process: its own computer, the Wi-Fi, or anyone.

An option or a variable wins over what the host has chosen in the browser.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from django.conf import settings

from game.common import addresses, news
from game.common.clock import Clock
from game.models import HostingSettings
from game.server.sharing import Sharing
from game.server.tunnels.services import SERVICES, TunnelError

EVERYWHERE: Final = ("0.0.0.0", "::")
_THIS_COMPUTER: Final = (None, "127.0.0.1", "localhost")
_SEVERAL_PROCESSES: Final = "REDIS_URL"  # A switch would change only one of them.


@dataclass(frozen=True)
class Options:
    """As `serve` was given them."""

    host: str | None
    lan: bool
    share: str | None


class Reach:
    port: int
    sharing: Sharing

    def __init__(self, options: Options) -> None:
        """Raises TunnelError if `--share` can't work."""
        self.options = options
        self._lock = threading.Lock()
        # The option or variable that has decided each, if any.
        several = _SEVERAL_PROCESSES if settings.REDIS_URL else ""
        self.wifi_is_set_by = "--lan" if options.lan else "--host" if options.host else several
        # Not with --host 0.0.0.0 either: that is how a container runs, which has no Tailscale.
        self.sharing_is_set_by = several if options.host in _THIS_COMPUTER else "--host"
        if settings.PUBLIC_URL:
            self.sharing_is_set_by = "--public-url or KINGS_CORNER_PUBLIC_URL"
        if options.share:
            self._check_it_can_share(options.share)
            self.sharing_is_set_by = "--share"

    def first_host(self) -> str:
        """The address to start listening on. Call it once the database is migrated."""
        self._is_on_wifi = self.options.lan
        if not self.wifi_is_set_by:
            self._is_on_wifi = HostingSettings.current().on_wifi
        self.host = self.options.host or _host_for(self._is_on_wifi)
        self.find_lan_address()
        return self.host

    def begin(
        self, port: int, listen_on: Callable[[str], None], say: Callable[[str], None]
    ) -> None:
        """Once it is listening. With `--share`, it waits for the tunnel, or raises TunnelError."""
        global _running
        self.port, self._listen_on, self.sharing = port, listen_on, Sharing(port, say)
        _running = self
        if self.options.share:
            say(f"Starting {SERVICES[self.options.share].name}...")
            self.sharing.open_or_fail(SERVICES[self.options.share])

    def resume_sharing(self) -> None:
        if not self.sharing_is_set_by and (chosen := HostingSettings.current()).shared:
            self.sharing.turn_on(SERVICES["tailscale"], chosen.shared_at)

    @property
    def local_url(self) -> str:
        """The same with the Wi-Fi on as off, since a guest is known only at one address."""
        host = {"0.0.0.0": "127.0.0.1", "::": "localhost"}.get(self.host, self.host)
        return addresses.site_url(host, self.port)

    @property
    def is_on_wifi(self) -> bool:
        return not addresses.is_loopback(self.host)

    @property
    def is_shared(self) -> bool:
        return bool(self.sharing.status or settings.PUBLIC_URL)

    def set_wifi(self, is_on: bool) -> None:
        """Raises OSError if the port can't be had on the other addresses."""
        assert not self.wifi_is_set_by
        with self._lock:
            if is_on != self._is_on_wifi:
                self._listen_on(_host_for(is_on))
                self._is_on_wifi, self.host = is_on, _host_for(is_on)
                self.find_lan_address()
            HostingSettings.change(on_wifi=is_on)

    def set_sharing(self, is_on: bool) -> None:
        assert not self.sharing_is_set_by
        with self._lock:
            if is_on:
                HostingSettings.change(shared=True)
                self.sharing.turn_on(SERVICES["tailscale"])
            else:
                HostingSettings.change(shared=False, shared_at="")
                self.sharing.turn_off()

    def find_lan_address(self) -> None:
        if self.host in EVERYWHERE:
            found = addresses.lan_address() if self._is_on_wifi else ""
        else:
            found = self.host if self.is_on_wifi else ""
        if found != settings.LAN_ADDRESS:
            settings.LAN_ADDRESS = found
            news.announce(news.SHARING)

    def serve_options(self) -> list[str]:
        """Those that would start the site again as it is now."""
        given = self.options
        return [
            *("--port", str(self.port)),
            *(["--host", given.host] if given.host else []),
            *(["--lan"] if given.lan else []),
            *(["--share", given.share] if given.share else []),
        ]

    def _check_it_can_share(self, service: str) -> None:
        if settings.PUBLIC_URL:
            raise TunnelError(
                "--share gets an address by itself."
                " Leave out --public-url and KINGS_CORNER_PUBLIC_URL."
            )
        if self.options.host not in (*_THIS_COMPUTER, "0.0.0.0"):
            raise TunnelError("The tunnel connects to 127.0.0.1, so leave out --host.")
        SERVICES[service].find()


_running: Reach | None = None


def running() -> Reach | None:
    """None unless this process was started by `serve`."""
    return _running


def follow_the_network(clock: Clock) -> None:
    """The job that notices a laptop's new address, or the network that was not yet up at boot."""
    if _running:
        _running.find_lan_address()


def _host_for(is_on_wifi: bool) -> str:
    return "0.0.0.0" if is_on_wifi else "127.0.0.1"
