"""Daphne's requests and sockets, with the limits that it lacks and at less cost."""

import asyncio
import json
from typing import Any, Final

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from game import metrics
from game.live.consumer import TOO_MUCH

MOST_UNREAD_BYTES: Final = 1024 * 1024
MOST_UNANSWERED_BYTES: Final = 1536 * 1024
BYTES_TO_KEEP_A_COMMAND: Final = 250


class Request(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before Django could refuse it."""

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
        if not self._refused:
            super().process()
        if self.transport is None:
            # It has become a socket. The channel refers back to it, which would keep both.
            self.channel = None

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
        asyncio.get_running_loop().call_later(2, self.channel.transport.abortConnection)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue without end, both for a slow reader and from a fast writer."""

    _unanswered = 0
    _unread: int | None = None  # counted only while the network is not keeping up

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # It refers back to the socket, which only a full collection could then free.
        self.is_closed.result = None

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        # Nothing reads the handshake again, and it would be kept for as long as the socket.
        self.http_request_data = self.http_response_data = None
        self.http_headers.clear()
        self.clean_headers.clear()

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

    def sendData(self, data: bytes, *arguments: Any) -> None:
        """Twisted would first ask the system whether there is room, and there nearly always is."""
        transport = self.transport
        if transport.connected and not transport.dataBuffer and not transport._tempDataLen:
            sent = transport.writeSomeData(data)
            # A failure is left for Twisted to meet again.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *arguments)

    def _refuse(self, reason: str) -> None:
        if self.state == self.STATE_OPEN:
            metrics.LIMITS.labels("backlog").inc()
            self.sendClose(TOO_MUCH, reason)
