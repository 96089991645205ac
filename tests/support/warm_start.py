"""Starts `python -c` as a copy of a process that has already imported the libraries.

Importing them is half of what it costs to start the site, which the tests do hundreds of times.
None of the site's own code is loaded ahead, so each copy reads its own settings.
"""

import atexit
import gc
import json
import os
import selectors
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module

# None of these may read Django's settings, start a thread or choose Twisted's reactor.
LIBRARIES = """
    autobahn.twisted.websocket channels.generic.websocket cryptography.x509 daphne.http_protocol
    django.contrib.admin django.contrib.auth.hashers django.core.handlers.wsgi django.core.mail
    django.core.management.commands.migrate django.db.backends.sqlite3.base django.template.loader
    django_stubs_ext environ filelock http_ece jwt msgspec openskill.models prometheus_client
    psycopg psycopg_pool redis.asyncio requests segno servestatic uvloop a2wsgi
    twisted.internet.asyncioreactor twisted.internet.endpoints
    concurrent.futures.process channels.routing daphne.ws_protocol django.core.wsgi
    django.db.migrations.writer platformdirs smtplib tqdm ua_parser webbrowser
""".split()  # noqa: SIM905
# Python reads these as it starts, so a copy needs an original that had the same.
_EARLY_VARIABLES = ("PYTHON", "LANG", "LC_")
_LONGEST_REQUEST = 2**17
_starting = threading.Lock()


class Copy:
    """As much of a `Popen` as the tests use. `stdout` and `stderr` must be files. Linux only."""

    def __init__(self, command, env, cwd, stdout, stderr):
        _, _, code, *arguments = self.args = list(map(str, command))
        request = json.dumps([code, arguments, env, cwd], default=str).encode()
        early = frozenset(each for each in env.items() if each[0].startswith(_EARLY_VARIABLES))
        reading, writing = os.pipe()
        with _starting:
            socket.send_fds(
                _original(early), [request], [stdout.fileno(), stderr.fileno(), writing]
            )
        os.close(writing)
        self._reports = os.fdopen(reading, "rb", buffering=0)
        self.pid, self.returncode = int(self._reports.readline()), None

    def wait(self, timeout=None):
        if self.returncode is None:
            with selectors.PollSelector() as waiting:
                waiting.register(self._reports, selectors.EVENT_READ)
                if not waiting.select(timeout):
                    raise subprocess.TimeoutExpired(self.args, timeout)
            with self._reports:
                self.returncode = int(self._reports.readline())
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _original(early_variables):
    """A socket to the process that is copied, which ends when the socket is closed."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, "-c", f"import {__name__}; {__name__}.serve()"]
        variables = os.environ | dict(early_variables)
        process = subprocess.Popen(command, env=variables, stdin=theirs, stdout=subprocess.DEVNULL)
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def serve():
    gc.disable()
    for name in LIBRARIES:
        import_module(name)
    gc.freeze()
    gc.enable()
    requests = socket.socket(fileno=sys.stdin.fileno())
    while True:
        request, files, *_ = socket.recv_fds(requests, _LONGEST_REQUEST, 3)
        if not request:
            return None
        if not os.fork():
            requests.detach()
            return _run(*json.loads(request), *files)
        for file in files:
            os.close(file)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _run(code, arguments, environment, folder, out, errors, reports):
    for file, place in ((os.open(os.devnull, os.O_RDONLY), 0), (out, 1), (errors, 2)):
        os.dup2(file, place)
        os.close(file)
    if pid := os.fork():
        # Only a parent is told how a process ended, so this one stays to pass it on.
        with suppress(BrokenPipeError):
            os.write(reports, b"%d\n" % pid)
            os.write(reports, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.close(reports)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    exec(code, vars(sys.modules["__main__"]))
