"""Migrates, starts Daphne and prints the address."""

import errno
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, Final

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from prometheus_client import start_http_server

from game.common import addresses
from game.common.addresses import HIGHEST_PORT
from game.server import database_lock, startup_checks
from game.server.migrate import migrate

EVERYWHERE: Final = ("0.0.0.0", "::")
MOST_OPEN_FILES: Final = 65_536


class Command(BaseCommand):
    help = "Run the Kings Corner site. `kings-corner help` lists the other commands."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="open to the home network")
        parser.add_argument("--data-dir", help="where games are kept (default: your data folder)")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        if not 0 <= port <= HIGHEST_PORT:
            raise CommandError(f"--port must be between 0 and {HIGHEST_PORT}.")
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        if lan and host in EVERYWHERE:
            settings.LAN_ADDRESS = addresses.lan_address()
        elif host not in EVERYWHERE and not addresses.is_loopback(host):
            settings.LAN_ADDRESS = host
        migrate()
        startup_checks.check()
        _allow_many_sockets()

        # Not at the top, since importing it installs Twisted's reactor.
        from game.server.daphne import ListenError, run  # noqa: PLC0415

        try:
            run(host, port, lambda bound: self._begin(host, bound))
        except ListenError as error:
            if error.errno == errno.EADDRINUSE:
                sys.exit(f"Port {port} is already in use. Try --port {port + 1}.")
            sys.exit(f"Can't listen on {host}, port {port}: {error.strerror}.")

    def _begin(self, host: str, port: int) -> None:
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
        self._announce(host, port)

    def _announce(self, host: str, port: int) -> None:
        here = addresses.site_url("localhost" if host in EVERYWHERE else host, port)
        self.stdout.write(f"Kings Corner is running at {here}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Friends can join at {settings.PUBLIC_URL}")
        elif settings.LAN_ADDRESS:
            url = addresses.site_url(settings.LAN_ADDRESS, port)
            self.stdout.write(f"Anyone on this network can join at {url}")
            # Compact codes need block characters, which only a Unicode stream can carry.
            segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
        elif addresses.is_loopback(host):
            self.stdout.write("To play with phones on this Wi-Fi, start it with --lan.")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}\nPress Ctrl+C to stop.")
        self.stdout.flush()


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 1,024 open files, and let it ask for more."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )
