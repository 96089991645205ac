"""Starts a tunnel's program, reads its address, and starts it again whenever it ends."""

import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Final

from game.common.public_address import OBSERVED
from game.server.tunnels.services import Service, TunnelError

GUARD: Final = Path(__file__).with_name("guard.py")
SECONDS_TO_OPEN: Final = 60
LONGEST_RETRY_SECONDS: Final = 60
LINES_QUOTED: Final = 8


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

    def open(self) -> None:
        """Wait for the address, and keep the tunnel open from then on. Raises TunnelError."""
        self._start()
        threading.Thread(target=self._keep_open, name="tunnel", daemon=True).start()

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
            # Out of reach of Ctrl+C, which would otherwise be reported as the tunnel dying.
            start_new_session=True,
        )
        assert self._process.stdin
        give_up = threading.Timer(SECONDS_TO_OPEN, self._process.stdin.close)
        give_up.daemon = True
        give_up.start()
        while line := self._read_line():
            if found := service.address.search(line):
                give_up.cancel()
                OBSERVED.tunnel_problem = ""
                self._on_address(found[0])
                return
            if service.approval_link and (link := service.approval_link.search(line)):
                give_up.cancel()
                self._say(f"{service.name} is not allowed yet. To allow it, open {link[0]}")
        give_up.cancel()
        raise self._failure()

    def _keep_open(self) -> None:
        seconds = 1
        while True:
            opened_at = time.monotonic()
            while self._read_line():
                pass
            self._say(f"{self._service.name} has stopped. Starting it again.")
            OBSERVED.tunnel_problem = str(self._failure())
            if time.monotonic() - opened_at > LONGEST_RETRY_SECONDS:
                seconds = 1
            seconds = self._start_again(seconds)

    def _start_again(self, seconds: int) -> int:
        """Try until it opens, waiting twice as long each time. Returns the next wait."""
        said = ""
        while True:
            time.sleep(seconds)
            seconds = min(2 * seconds, LONGEST_RETRY_SECONDS)
            try:
                self._start()
                return seconds
            except (TunnelError, OSError) as error:
                OBSERVED.tunnel_problem = str(error)
                if (remedy := str(error).partition("\n")[0]) != said:
                    self._say(f"Distant players can't reach the site, which keeps trying. {error}")
                said = remedy

    def _read_line(self) -> str:
        """Empty once the program has ended."""
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        if line.strip():
            self._last_lines.append(f"    {line.strip()}")
        return line

    def _failure(self) -> TunnelError:
        with self._process:  # closes its pipes, and waits for it
            return TunnelError(self._service.explain("\n".join(self._last_lines)))
