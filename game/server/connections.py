"""Daphne's requests and sockets, with the limits and the pings that it lacks."""

import asyncio
import json
import struct
from collections.abc import Callable
from typing import Any, Final

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor

from game.common import metrics
from game.common.limits import UPLOAD_PIECE_BYTES
from game.live.socket_consumer import TOO_MUCH

_reactor: Any = reactor

MOST_UNREAD_BYTES: Final = 1024 * 1024
MOST_UNANSWERED_BYTES: Final = 1536 * 1024
BYTES_TO_KEEP_A_COMMAND: Final = 250
# A phone that sleeps leaves its socket open. Only an unanswered ping shows that it is away.
PING_SECONDS: Final = 10


class Request(WebRequest):  # type: ignore[misc]
    """Refuses a body that is too long as it arrives. Twisted would first store all of it."""

    channel: Any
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
        # The site has no use for these, and Daphne raises if they are not ASCII.
        for name in ("Daphne-Root-Path", "Sec-WebSocket-Protocol"):
            self.requestHeaders.removeHeader(name)
        if self._received:
            # Under WSGI a body is as long as this header says, and one sent in chunks has none.
            self.requestHeaders.setRawHeaders("Content-Length", [str(self._received)])
        if not self._refused:
            super().process()
        if self.transport is None:
            # It has become a socket. Break the cycle with its channel, so that both are freed.
            self.channel = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        if "status" in message:
            metrics.RESPONSES.labels(message["status"]).inc()
        super().handle_reply(message)

    def _check_size(self, size: int) -> None:
        is_a_piece = self.requestHeaders.hasHeader("Upload-Offset")
        most = UPLOAD_PIECE_BYTES if is_a_piece else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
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
        asyncio.get_running_loop().call_later(2, self.channel.transport.abortConnection)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Closes on a client that reads too slowly or writes too fast. Daphne would queue for ever."""

    _ping_timer: asyncio.TimerHandle | None = None
    _awaits_pong = False
    _unanswered = 0
    _unread: int | None = None  # counted only while the network is not keeping up

    def connectionLost(self, reason: Any) -> None:
        self._after_ping_interval(None)
        super().connectionLost(reason)
        # Break a cycle with the socket, which only a full collection could otherwise free.
        self.is_closed.result = None

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        self._after_ping_interval(self._ping)

    def onPong(self, payload: bytes) -> None:
        self._awaits_pong = False
        self._after_ping_interval(self._ping)

    def _ping(self) -> None:
        """Not Autobahn's own pings, whose timers are rounded so that hundreds go out at once."""
        self.sendPing()
        self._awaits_pong = True
        self._after_ping_interval(self.transport.abortConnection)

    def _after_ping_interval(self, callback: Callable[[], None] | None) -> None:
        if self._ping_timer:
            self._ping_timer.cancel()
        self._ping_timer = callback and asyncio.get_running_loop().call_later(
            PING_SECONDS, callback
        )

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        if not hasattr(self, "server"):
            return  # The handshake was malformed, so Daphne never heard of it.
        super().onClose(was_clean, code, reason)
        consumer = self.server.connections.get(self, {}).get("application_instance")
        if consumer and hasattr(self, "handshake_deferred"):
            # The client gave up waiting to be let in, so its turn goes to one who has not.
            consumer.cancel()
            del self.handshake_deferred

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        """The socket has closed, which `onClose` hears of."""

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self._awaits_pong:
            self.onPong(b"")  # A message shows just as well that the client is there.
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
        if binary or self.state != self.STATE_OPEN:
            super().serverSend(content, binary)
        else:
            self._write(_text_frame(content.encode()))

    def _write(self, data: bytes) -> None:
        """At once, unless earlier data is waiting. Twisted would first ask the event loop whether
        the socket has room, which costs more than the writing."""
        if self.transport not in _reactor.getWriters():
            written = self.transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        self.transport.write(data)

    def _refuse(self, reason: str) -> None:
        if self.state == self.STATE_OPEN:
            metrics.LIMITS.labels("backlog").inc()
            self.sendClose(TOO_MUCH, reason)


def _text_frame(payload: bytes) -> bytes:
    """As in RFC 6455, section 5.2. Autobahn would also format a log line for each."""
    if (size := len(payload)) < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
