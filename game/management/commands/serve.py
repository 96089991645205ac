"""Migrates, starts Daphne and any tunnel, and prints the address."""

import errno
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from prometheus_client import start_http_server

from game.common import addresses
from game.common.addresses import HIGHEST_PORT
from game.hosting import setup_key
from game.server import database_lock, event_loop, sharing, startup_checks, terminal_qr
from game.server.migrate import migrate
from game.server.reach import Options, Reach
from game.server.tunnels.services import SERVICES, TunnelError

USUAL_PORT: Final = 8000
MOST_OPEN_FILES: Final = 65_536
# In the data folder. It tells a second `serve --open` where the first is.
ADDRESS_FILE: Final = "address"


class Command(BaseCommand):
    help = "Run the Kings Corner site. `kings-corner help` lists the other commands."

    suppressed_base_arguments = {  # noqa: RUF012
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color", "--skip-checks"),
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--open", action="store_true", help="also open it in the browser")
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
        parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
        # `config/cli.py` takes these three, since the settings depend on them.
        parser.add_argument("--data-dir", help="where games are kept (default: your data folder)")
        parser.add_argument("--public-url", metavar="URL", help="the address of your own proxy")
        parser.add_argument(
            "--trusted-proxies", metavar="LIST", help="the addresses that it connects from"
        )

    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        if not 0 <= (port or 0) <= HIGHEST_PORT:
            raise CommandError(f"--port must be between 0 and {HIGHEST_PORT}.")
        self._opens_browser = options["open"]
        if self._opens_browser and _is_running():
            self._open_the_running_site()
        if port is None:
            port = _free_port() if self._opens_browser else USUAL_PORT
        try:
            self._reach = Reach(Options(options["host"], options["lan"], options["share"]))
            self._serve(port)
        except TunnelError as error:
            sys.exit(f"The site can't be shared. {error}")
        except KeyboardInterrupt:
            sys.exit(1)

    def _serve(self, port: int) -> None:
        migrate()
        startup_checks.check()
        _allow_many_sockets()

        event_loop.prefer_uvloop()
        # Not at the top, since importing it installs Twisted's reactor.
        from game.server.daphne import ListenError, run  # noqa: PLC0415

        host = self._reach.first_host()
        try:
            run(host, port, self._begin)
        except ListenError as error:
            if error.errno == errno.EADDRINUSE:
                sys.exit(
                    f"Port {port} is already in use. If Kings Corner is running in another window,"
                    f" stop it there with Ctrl+C. Otherwise try --port {port + 1}."
                )
            sys.exit(f"Can't listen on {host}, port {port}: {error.strerror}.")

    def _begin(self, port: int, listen_on: Callable[[str], None]) -> None:
        if not database_lock.claim(alone=not settings.REDIS_URL):
            if self._opens_browser:  # Another double-click got there first.
                self._open_the_running_site()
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
        reach, own_proxy = self._reach, settings.PUBLIC_URL
        reach.begin(port, listen_on, self._say)
        # Not a tunnel's address, since this computer's player is known at the local one.
        address = own_proxy or reach.local_url
        (settings.DATA_DIR / ADDRESS_FILE).write_text(address, "utf-8")
        self._show_addresses(own_proxy)
        first_page = address + setup_key.first_page()
        if first_page != f"{address}/":
            self._say(f"To set it up and become its admin, open {first_page}")
        self._say(f"Data folder: {settings.DATA_DIR}\nPress Ctrl+C to stop.")
        reach.resume_sharing()
        if self._opens_browser:
            # Some browsers are waited for until they are closed.
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

    def _show_addresses(self, own_proxy: str) -> None:
        reach = self._reach
        if own_proxy:
            self._say(sharing.announcement(own_proxy))
        if settings.PUBLIC_URL:
            self._say(f"Behind that address, it listens on {reach.host}:{reach.port}.")
            return
        self._say(f"Kings Corner is running at {reach.local_url}")
        if settings.LAN_ADDRESS:
            url = addresses.site_url(settings.LAN_ADDRESS, reach.port)
            self._say(f"Anyone on this network can join at {url}")
            self._say(terminal_qr.draw(url, sys.stdout.encoding))

    def _open_the_running_site(self) -> NoReturn:
        file = settings.DATA_DIR / ADDRESS_FILE
        if not file.exists():
            sys.exit("Kings Corner is already starting in another window.")
        address = file.read_text("utf-8")
        # The site that is running may be an older release, whose database has no key.
        with suppress(DatabaseError):
            address += setup_key.first_page()
        self._say(f"Kings Corner is already running. Opening {address}")
        webbrowser.open(address)
        sys.exit()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _is_running() -> bool:
    return (settings.DATA_DIR / ADDRESS_FILE).exists() and database_lock.is_in_use()


def _free_port() -> int:
    """The usual one, or the next that no other program has. A double-click can't name one."""
    for port in range(USUAL_PORT, USUAL_PORT + 20):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    return USUAL_PORT


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 1,024 open files, and let it ask for more."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )
