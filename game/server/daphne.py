"""Runs the site on Daphne, in this process."""

import asyncio
import logging
import math
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Final

# First, since it chooses Twisted's reactor.
from daphne.server import Server, twisted_loop  # isort: skip

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string
from twisted.internet import reactor, tcp
from twisted.internet.error import CannotListenError
from twisted.logger import LogEvent, globalLogPublisher

from game.common import metrics, workers
from game.common.uptime import UPTIME
from game.jobs import runner
from game.live.hub import running_hub
from game.server import garbage_collection, sqlite_file
from game.server.connections import Request, Socket
from game.server.reach import EVERYWHERE
from game.server.sharing import SECONDS_TO_CLOSE
from game.services import outages

logger = logging.getLogger(__name__)
_reactor: Any = reactor

IDLE_CONNECTION_SECONDS: Final = 150
# After a restart, everyone comes back at once.
CONNECTION_BACKLOG: Final = 4096
# How long a move can wait for a page's thread, each time that it needs Python. It is usually 5 ms.
SWITCH_THREADS_SECONDS: Final = 0.0003
# On Windows the event loop uses `select`, which raises once it is given more than 512 sockets.
MOST_CONNECTIONS = 480 if sys.platform == "win32" else None


class ListenError(OSError):
    """The address or port could not be had."""


class _Server(Server):  # type: ignore[misc]
    failure: OSError | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        self.ws_factory.protocol = Socket
        # Past the size limit, close with a code that says so instead of just hanging up.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=3)
        self.http_factory.timeOut = IDLE_CONNECTION_SECONDS
        build_channel = self.http_factory.buildProtocol

        def with_our_requests(address: Any) -> Any:
            if MOST_CONNECTIONS and len(_reactor.getReaders()) >= MOST_CONNECTIONS:
                metrics.LIMITS.labels("connections").inc()
                return None  # which hangs up
            channel = build_channel(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = with_our_requests

    def listen_on(self, host: str) -> None:
        """Listens there instead, on the same port. Call it from another thread. Raises OSError."""
        asyncio.run_coroutine_threadsafe(self._listen_on(host), twisted_loop).result()

    async def _listen_on(self, host: str) -> None:
        before = self._port.getHost()
        listen = partial(_reactor.listenTCP, before.port, self.http_factory, CONNECTION_BACKLOG)
        # Open connections are not affected. The two addresses overlap, so one has to go first.
        await self._port.stopListening().asFuture(twisted_loop)
        try:
            self._port = listen(host)
        except CannotListenError as error:
            self._port = listen(before.host)
            raise error.socketError from None
        twisted_loop.call_later(SECONDS_TO_CLOSE, self._hang_up_on_other_addresses)

    def _hang_up_on_other_addresses(self) -> None:
        host = self._port.getHost().host
        readers = _reactor.getReaders() if host not in EVERYWHERE else []
        connections: list[Any] = [each for each in readers if isinstance(each, tcp.Server)]
        for each in connections:
            if each.getHost().host != host:
                each.abortConnection()

    def protocol_disconnected(self, protocol: Any) -> None:
        # A refused connection can outlast Daphne's record of it.
        if protocol in self.connections:
            super().protocol_disconnected(protocol)

    def kill_all_applications(self) -> None:
        """Do nothing. Daphne would wait for them at exit, and a half-served page may never end."""

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()


def run(host: str, port: int, on_listening: Callable[[int, Callable[[str], None]], None]) -> None:
    """Serve until stopped. `on_listening` is given the port that was bound, and `listen_on`."""

    def ready() -> None:
        on_listening(server.listening_addresses[0][1], server.listen_on)
        if stopped_at := outages.last_worked():
            UPTIME.note_trouble(stopped_at)
        connection.close()
        twisted_loop.call_soon(running_hub)
        twisted_loop.call_soon(garbage_collection.take_over)
        twisted_loop.call_soon(runner.start)

    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = _Server(
        import_string(settings.ASGI_APPLICATION),
        [f"{endpoint}:backlog={CONNECTION_BACKLOG}"],
        ready_callable=ready,
        # Daphne would ping every socket in the same instant. `Socket` has its own timer instead.
        ping_interval=math.inf,
        # Hang up on a handshake that has waited too long. Daphne's 403 would say not to try again.
        websocket_handshake_timeout=30,
        websocket_connect_timeout=math.inf,
        # A command is carried through even if its socket closes, so that the others hear of it.
        application_close_timeout=math.inf,
    )
    globalLogPublisher.addObserver(_log_failure)  # type: ignore[arg-type]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        # The terminal was closed.
        signal.signal(signal.SIGHUP, lambda *_: _reactor.callFromThread(server.stop))
    sys.setswitchinterval(SWITCH_THREADS_SECONDS)
    server.run()
    if server.failure:
        raise ListenError(*server.failure.args)
    # Exit at once: every answered move is committed, and a page's thread may never end.
    workers.TURNS.stop()
    workers.THINKING.stop()
    workers.REVIEWS.stop()
    logging.shutdown()
    sqlite_file.exit_leaving_one_file()


def _log_failure(event: LogEvent) -> None:
    """Log an exception in a connection's code, which Daphne discards with Twisted's log."""
    if failure := event.get("log_failure") or event.get("failure"):
        logger.error("A connection failed.", exc_info=failure.value)
