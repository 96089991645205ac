"""Starts a tunnel's program, watches its connection, and starts it again whenever it ends."""

import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from game.common import failures
from game.server.tunnels.services import Service, Step, TunnelError

GUARD: Final = Path(__file__).with_name("guard.py")
SECONDS_TO_OPEN: Final = 60
LONGEST_RETRY_SECONDS: Final = 60
# While it waits for the host to do something, who is watching for it to succeed.
RETRY_A_STEP_SECONDS: Final = 2
LINES_QUOTED: Final = 8
ASK_EVERY_SECONDS: Final = 5
OFFLINE: Final = "It has lost its connection. Check that this computer is online."


class Status(NamedTuple):
    step: Step  # the one that it is waiting for
    problem: str = ""  # what to do
    url: str = ""  # once it is DONE, its address; at ALLOW, where the host can allow it


class Tunnel:
    def __init__(self, service: Service, local_url: str, report: Callable[[Status], None]) -> None:
        """`report` is given each new status, on any thread, until the tunnel is closed."""
        self._service, self._local_url, self._report = service, local_url, report
        self._last_lines: deque[str] = deque(maxlen=LINES_QUOTED)
        self._url, self._is_open = "", False
        self._status: Status | None = None
        self._process: subprocess.Popen[str] | None = None
        self._closed = threading.Event()

    def open(self) -> None:
        """Wait until it is connected, and keep the tunnel open from then on. Raises TunnelError."""
        self._start()
        self.keep_open()

    def keep_open(self) -> None:
        """Returns at once, and keeps trying for as long as it takes."""
        threading.Thread(target=self._keep_running, name="tunnel", daemon=True).start()
        threading.Thread(target=self._keep_asking, name="tunnel status", daemon=True).start()

    def close(self, after_seconds: float) -> None:
        self._closed.set()
        _call_later(after_seconds, self._stop)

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
        give_up = _call_later(0 if self._closed.is_set() else SECONDS_TO_OPEN, self._stop)
        self._url = ""
        while line := self._read_line():
            if not self._url and (found := service.address.search(line)):
                self._url = found[0]
            if self._url and (service.connected is None or service.connected.search(line)):
                self._is_open = True
                self._note_connection(True)
                break
            if service.approval_link and (link := service.approval_link.search(line)):
                if not self._closed.is_set():
                    give_up.cancel()
                problem = f"{service.name} is not allowed yet. To allow it, open {link[0]}"
                self._note(Status(Step.ALLOW, problem, link[0]))
        if not self._closed.is_set():
            give_up.cancel()
        if not self._is_open:
            raise self._failure()

    def _stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()

    def _keep_running(self) -> None:
        """It waits twice as long after each failure, until it has lasted a while."""
        seconds = 1
        while not self._closed.is_set():
            began, step = time.monotonic(), Step.CONNECT
            with failures.surviving("Running the tunnel"):
                step = self._run_once()
            if time.monotonic() - began > LONGEST_RETRY_SECONDS:
                seconds = 1
            self._closed.wait(seconds if step == Step.CONNECT else RETRY_A_STEP_SECONDS)
            seconds = min(2 * seconds, LONGEST_RETRY_SECONDS) if step == Step.CONNECT else 1

    def _run_once(self) -> Step:
        """Returns the step at which it failed."""
        try:
            if not self._is_open:
                self._start()
            self._watch_until_it_ends()
        except (TunnelError, OSError) as error:
            step = error.step if isinstance(error, TunnelError) else Step.CONNECT
            self._note(Status(step, str(error)))
            return step
        self._note(Status(Step.CONNECT, f"{self._service.name} has stopped. {self._failure()}"))
        return Step.CONNECT

    def _watch_until_it_ends(self) -> None:
        service = self._service
        try:
            while line := self._read_line():
                if service.connected and service.connected.search(line):
                    self._note_connection(True)
                elif service.disconnected and service.disconnected.search(line):
                    self._note_connection(False)
        finally:
            self._is_open = False
            self._stop()

    def _keep_asking(self) -> None:
        """For a program that goes on without a word when it is signed out, or its line is dead."""
        while not self._closed.wait(ASK_EVERY_SECONDS):
            with failures.surviving("Checking the tunnel"):
                try:
                    if self._is_open and (is_online := self._service.is_online()) is not None:
                        self._note_connection(is_online)
                except TunnelError:
                    self._stop()

    def _note_connection(self, is_up: bool) -> None:
        if self._is_open:
            self._note(Status(Step.DONE, url=self._url) if is_up else Status(Step.CONNECT, OFFLINE))

    def _note(self, status: Status) -> None:
        if status != self._status and not self._closed.is_set():
            self._status = status
            self._report(status)

    def _read_line(self) -> str:
        """Empty once the program has ended."""
        assert self._process
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        if line.strip():
            self._last_lines.append(f"    {line.strip()}")
        if self._service.given_up and self._service.given_up.search(line):
            self._stop()
        return line

    def _failure(self) -> TunnelError:
        assert self._process
        with self._process:  # closes its pipes, and waits for it
            return self._service.explain("\n".join(self._last_lines))


def _call_later(seconds: float, function: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, function)
    timer.daemon = True
    timer.start()
    return timer
