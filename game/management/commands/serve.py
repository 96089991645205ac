"""Migrates, starts Daphne and any tunnel, and prints the address."""

import errno
import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from typing import Any, Final

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from prometheus_client import start_http_server

from game.common import addresses, public_address
from game.common.addresses import HIGHEST_PORT
from game.server import database_lock, event_loop, startup_checks, terminal_qr
from game.server.migrate import migrate
from game.server.tunnels.services import SERVICES, Service, TunnelError
from game.server.tunnels.tunnel import Tunnel

EVERYWHERE: Final = ("0.0.0.0", "::")
MOST_OPEN_FILES: Final = 65_536


class Command(BaseCommand):
    help = "Run the Kings Corner site. `kings-corner help` lists the other commands."

    suppressed_base_arguments = {  # noqa: RUF012
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color", "--skip-checks"),
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--lan", action="store_true", help="open to the home network")
        parser.add_argument(
            "--share",
            nargs="?",
            const="tailscale",
            type=str.lower,
            choices=SERVICES,
            help="open to the internet, through Tailscale Funnel unless you name the other",
        )
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        # `config/cli.py` takes these three, since the settings depend on them.
        parser.add_argument("--data-dir", help="where games are kept (default: your data folder)")
        parser.add_argument("--public-url", metavar="URL", help="the address of your own proxy")
        parser.add_argument(
            "--trusted-proxies", metavar="LIST", help="the addresses that it connects from"
        )

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        if not 0 <= port <= HIGHEST_PORT:
            raise CommandError(f"--port must be between 0 and {HIGHEST_PORT}.")
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        if lan and host in EVERYWHERE:
            settings.LAN_ADDRESS = addresses.lan_address()
        elif host not in EVERYWHERE and not addresses.is_loopback(host):
            settings.LAN_ADDRESS = host
        try:
            service = _prepare_to_share(options["share"], host) if options["share"] else None
            self._serve(host, port, service)
        except TunnelError as error:
            sys.exit(f"The site can't be shared. {error}")
        except KeyboardInterrupt:
            sys.exit(1)

    def _serve(self, host: str, port: int, service: Service | None) -> None:
        migrate()
        startup_checks.check()
        _allow_many_sockets()

        event_loop.prefer_uvloop()
        # Not at the top, since importing it installs Twisted's reactor.
        from game.server.daphne import ListenError, run  # noqa: PLC0415

        try:
            run(host, port, partial(self._begin, service, host))
        except ListenError as error:
            if error.errno == errno.EADDRINUSE:
                sys.exit(
                    f"Port {port} is already in use. If Kings Corner is running in another window,"
                    f" stop it there with Ctrl+C. Otherwise try --port {port + 1}."
                )
            sys.exit(f"Can't listen on {host}, port {port}: {error.strerror}.")

    def _begin(self, service: Service | None, host: str, port: int) -> None:
        if not database_lock.claim(alone=not settings.REDIS_URL):
            raise CommandError(
                "Another process is serving this database, and the two would not hear of each"
                " other's players. Stop it, or give every process the same REDIS_URL."
            )
        if settings.METRICS_ADDRESS:
            try:
                start_http_server(settings.METRICS_ADDRESS[1], settings.METRICS_ADDRESS[0])
            except OSError as error:
                raise CommandError(
                    f"Can't serve KINGS_CORNER_METRICS: {error.strerror}."
                ) from error
        if service:
            self._say(f"Starting {service.name}...")
            Tunnel(service, addresses.site_url("127.0.0.1", port), self._say, self._share_at).open()
        elif settings.PUBLIC_URL:
            self._show_public_address()
        else:
            self._show_local_address(host, port)
        if settings.PUBLIC_URL:
            # Not as a link: cookies are now for the public address only.
            self._say(f"Behind that address, it listens on {host}:{port}.")
        self._say(f"Data folder: {settings.DATA_DIR}\nPress Ctrl+C to stop.")

    def _share_at(self, url: str) -> None:
        if url == settings.PUBLIC_URL:
            self._say(f"The site can be reached again at {url}")
            return
        if settings.PUBLIC_URL:
            self._say("The address has changed. Send everyone the new one.")
        settings.PUBLIC_URL = url
        _adapt_settings_to(url)
        self._show_public_address()
        if public_address.OBSERVED.is_temporary:
            self._say(
                "This address is for one evening: it will change at the next start, and guests"
                " will be strangers at the new one. It has room for about 150 people.\n"
                "For games over days, or a crowd, use --share tailscale."
            )

    def _show_public_address(self) -> None:
        self._say(f"Kings Corner is running at {settings.PUBLIC_URL}")
        self._say("Open that address yourself, and send it to the others.")
        self._say(terminal_qr.draw(settings.PUBLIC_URL, sys.stdout.encoding))

    def _show_local_address(self, host: str, port: int) -> None:
        # The same address with --lan as without, since a guest is known only at one address.
        here = addresses.site_url({"0.0.0.0": "127.0.0.1", "::": "localhost"}.get(host, host), port)
        self._say(f"Kings Corner is running at {here}")
        if settings.LAN_ADDRESS:
            url = addresses.site_url(settings.LAN_ADDRESS, port)
            self._say(f"Anyone on this network can join at {url}")
            self._say(terminal_qr.draw(url, sys.stdout.encoding))
        elif addresses.is_loopback(host):
            self._say("For phones on this Wi-Fi, start it with --lan. For anywhere, with --share.")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _prepare_to_share(name: str, host: str) -> Service:
    if settings.PUBLIC_URL:
        raise TunnelError(
            "--share gets an address by itself. Leave out --public-url and KINGS_CORNER_PUBLIC_URL."
        )
    if host not in ("127.0.0.1", "localhost", "0.0.0.0"):
        raise TunnelError("The tunnel connects to 127.0.0.1, so leave out --host.")
    service = SERVICES[name]
    service.find()
    settings.TRUSTED_PROXIES.append(ip_network("127.0.0.1"))
    public_address.OBSERVED.is_temporary = service.is_temporary
    # Some middleware reads its settings before the address is known. It is always https.
    _adapt_settings_to("https://")
    return service


def _adapt_settings_to(url: str) -> None:
    for name, value in public_address.settings_for(url).items():
        setattr(settings, name, value)


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 1,024 open files, and let it ask for more."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )
