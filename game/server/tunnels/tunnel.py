"""Starts a tunnel's program, watches its connection, and starts it again whenever it ends."""

import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Final

from game.common import failures
from game.common.public_address import OBSERVED
from game.server.tunnels.services import Service, TunnelError

GUARD: Final = Path(__file__).with_name("guard.py")
SECONDS_TO_OPEN: Final = 60
LONGEST_RETRY_SECONDS: Final = 60
LINES_QUOTED: Final = 8
ASK_EVERY_SECONDS: Final = 5
OFFLINE: Final = "It has lost its connection. Check that this computer is online."


class Tunnel:
    def __init__(
        self,
        service: Service,
        local_url: str,
        say: Callable[[str], None],
        on_address: Callable[[str], None],
    ) -> None:
        self._service, self._local_url = service, local_url
        self._say, self._on_address = say, on_address
        self._last_lines: deque[str] = deque(maxlen=LINES_QUOTED)
        self._url, self._is_open = "", False

    def open(self) -> None:
        """Wait until it is connected, and keep the tunnel open from then on. Raises TunnelError."""
        self._start()
        threading.Thread(target=self._keep_open, name="tunnel", daemon=True).start()
        threading.Thread(target=self._keep_asking, name="tunnel status", daemon=True).start()

    def _start(self) -> None:
        service = self._service
        self._last_lines.clear()
        self._process = subprocess.Popen(
            [sys.executable, "-I", GUARD, service.find(), *service.arguments(self._local_url)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=service.environment(),
            # Out of reach of Ctrl+C, which would otherwise be reported as the tunnel dying.
            start_new_session=True,
        )
        give_up = threading.Timer(SECONDS_TO_OPEN, self._stop)
        give_up.daemon = True
        give_up.start()
        self._url = ""
        while line := self._read_line():
            if not self._url and (found := service.address.search(line)):
                self._url = found[0]
            if self._url and (service.connected is None or service.connected.search(line)):
                give_up.cancel()
                OBSERVED.tunnel_problem, self._is_open = "", True
                self._on_address(self._url)
                return
            if service.approval_link and (link := service.approval_link.search(line)):
                give_up.cancel()
                self._say(f"{service.name} is not allowed yet. To allow it, open {link[0]}")
        give_up.cancel()
        raise self._failure()

    def _stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def _keep_open(self) -> None:
        seconds = 1
        while True:
            opened_at = time.monotonic()
            with failures.surviving("Watching the tunnel"):
                self._watch_until_it_ends()
            self._is_open = False
            OBSERVED.tunnel_problem = str(self._failure())
            if time.monotonic() - opened_at > LONGEST_RETRY_SECONDS:
                seconds = 1
            seconds = self._start_again(seconds)

    def _watch_until_it_ends(self) -> None:
        service = self._service
        while line := self._read_line():
            if service.connected and service.connected.search(line):
                self._note_connection(True)
            elif service.disconnected and service.disconnected.search(line):
                self._note_connection(False)
        self._say(f"{service.name} has stopped. Starting it again.")

    def _keep_asking(self) -> None:
        """For a program that goes on without a word when it is signed out, or its line is dead."""
        while True:
            time.sleep(ASK_EVERY_SECONDS)
            with failures.surviving("Checking the tunnel"):
                try:
                    if self._is_open and (is_online := self._service.is_online()) is not None:
                        self._note_connection(is_online)
                except TunnelError:
                    self._stop()

    def _note_connection(self, is_up: bool) -> None:
        if not self._is_open or is_up == (not OBSERVED.tunnel_problem):
            return
        OBSERVED.tunnel_problem = "" if is_up else OFFLINE
        if is_up:
            self._on_address(self._url)
        else:
            self._say(
                f"Distant players can't reach the site through {self._service.name}. {OFFLINE}"
            )

    def _start_again(self, seconds: int) -> int:
        """Try until it opens, waiting twice as long each time. Returns the next wait."""
        said = ""
        while True:
            time.sleep(seconds)
            seconds = min(2 * seconds, LONGEST_RETRY_SECONDS)
            with failures.surviving("Starting the tunnel"):
                try:
                    self._start()
                except (TunnelError, OSError) as error:
                    OBSERVED.tunnel_problem = str(error)
                    if (remedy := str(error).partition("\n")[0]) != said:
                        said = remedy
                        self._say(
                            f"Distant players can't reach the site, which keeps trying. {error}"
                        )
            if self._is_open:
                return seconds

    def _read_line(self) -> str:
        """Empty once the program has ended."""
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        if line.strip():
            self._last_lines.append(f"    {line.strip()}")
        if self._service.given_up and self._service.given_up.search(line):
            self._stop()
        return line

    def _failure(self) -> TunnelError:
        with self._process:  # closes its pipes, and waits for it
            return TunnelError(self._service.explain("\n".join(self._last_lines)))
