"""Runs the site on Daphne, in this process, with the limits that Daphne itself lacks."""

import gc
import json
import logging
import math
import os
from collections.abc import Callable
from typing import Any, Final

# First, since it chooses Twisted's reactor.
from daphne.server import Server, twisted_loop  # isort: skip

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config.asgi import application
from game import metrics
from game.live import thinking
from game.live.consumer import TOO_MUCH
from game.live.hub import running_hub

# A phone that sleeps leaves its socket open. Only an unanswered ping shows that it is away.
PING_SECONDS: Final = 10
IDLE_CONNECTION_SECONDS: Final = 150
MOST_UNREAD_BYTES: Final = 1024 * 1024
MOST_UNANSWERED_BYTES: Final = 1536 * 1024
BYTES_TO_KEEP_A_COMMAND: Final = 250
# After a restart, everyone comes back at once.
CONNECTION_BACKLOG: Final = 4096


class ListenError(OSError):
    """The address or port could not be had."""


class _Request(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check_size(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self._refused:
            super().process()

    def _check_size(self, size: int) -> None:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size <= most or self._refused:
            return
        self._refused = True
        metrics.LIMITS.labels("body").inc()
        metrics.RESPONSES.labels(413).inc()
        body = json.dumps(
            {"code": "malformed", "message": f"A request can be at most {most} bytes long."}
        )
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.channel.transport.write(
            f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{body}".encode()
        )
        # Not at once, or a client that is still sending would miss the answer.
        twisted_loop.call_later(2, self.channel.transport.abortConnection)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue without end, both for a slow reader and from a fast writer."""

    _unanswered = 0
    _unread: int | None = None  # counted only while the network is not keeping up

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        """The socket has closed, which `onClose` hears of."""

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        waiting = 0 if self.application_queue.empty() else self._unanswered
        self._unanswered = waiting + len(payload) + BYTES_TO_KEEP_A_COMMAND
        if self._unanswered > MOST_UNANSWERED_BYTES:
            self._refuse("Too many commands are waiting for their answers.")
        else:
            super().onMessage(payload, is_binary)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self._unread is not None:
            self._unread += len(content)
            if self._unread > MOST_UNREAD_BYTES:
                self._refuse("Too many frames are waiting to be read.")
        super().serverSend(content, binary)

    def _refuse(self, reason: str) -> None:
        if self.state == self.STATE_OPEN:
            metrics.LIMITS.labels("backlog").inc()
            self.sendClose(TOO_MUCH, reason)


class _Server(Server):  # type: ignore[misc]
    failure: OSError | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.ws_factory.protocol = _Socket
        # Autobahn rounds its timers to the second, so hundreds of pings would go out in one burst.
        self.ws_factory._batched_timer = twisted_loop
        # Past the size limit, close with a code that says so instead of just hanging up.
        self.ws_factory.setProtocolOptions(
            failByDrop=False, closeHandshakeTimeout=3, autoPingInterval=PING_SECONDS
        )
        self.http_factory.timeOut = IDLE_CONNECTION_SECONDS
        build_channel = self.http_factory.buildProtocol

        def with_our_requests(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = _Request
            return channel

        self.http_factory.buildProtocol = with_our_requests

    def kill_all_applications(self) -> None:
        """Daphne would wait for them to end, and a page that is half served may never do so."""

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()


def run(host: str, port: int, on_listening: Callable[[int], None]) -> None:
    """Serve until stopped. `on_listening` is given the port that was bound."""

    def ready() -> None:
        on_listening(server.listening_addresses[0][1])
        twisted_loop.call_soon(running_hub)

    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = _Server(
        application,
        [f"{endpoint}:backlog={CONNECTION_BACKLOG}"],
        action_logger=_count_response,
        ready_callable=ready,
        # Daphne would ping every socket in the same instant. Each has its own timer instead.
        ping_interval=math.inf,
        ping_timeout=PING_SECONDS,
        websocket_handshake_timeout=30,
    )
    # Fewer full collections, each of which stops every table while it visits all their objects.
    gc.set_threshold(700, 10, 100)
    server.run()
    if server.failure:
        raise ListenError(*server.failure.args)
    # Everything answered is committed. An ordinary exit would wait for that same page's thread.
    thinking.TURNS.stop()
    thinking.REVIEWS.stop()
    logging.shutdown()
    os._exit(0)


def _count_response(protocol: str, action: str, details: dict[str, Any]) -> None:
    if (protocol, action) == ("http", "complete"):
        metrics.RESPONSES.labels(details["status"]).inc()
