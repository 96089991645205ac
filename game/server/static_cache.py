"""Keeps each static file's response in memory, so that only its first request waits its turn."""

import asyncio
from collections import defaultdict
from http import HTTPStatus
from typing import Any, Final, NamedTuple

from game.common.asgi import Application, Headers, Scope, header, respond

_ENCODINGS: Final = ("br", "gzip")
_LEFT_OUT: Final = (b"content-length", b"set-cookie")


class _Response(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class StaticCache:
    """The files do not change while the site runs, and are a few tens of megabytes in all."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._kept: dict[tuple[str, ...], _Response] = {}
        self._fetching: defaultdict[tuple[str, ...], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or header(scope, "range"):
            await self._application(scope, receive, send)
            return
        accepted = ", ".join(
            each for each in _ENCODINGS if each in header(scope, "accept-encoding")
        )
        # The scheme decides whether there is a Strict-Transport-Security header.
        key = scope["path"], accepted, scope.get("scheme", "")
        status, headers, body = self._kept.get(key) or await self._fetch(key, scope, receive)
        tag = dict(headers).get(b"etag", b"").decode()
        if status == HTTPStatus.OK and tag and tag in header(scope, "if-none-match"):
            status, body = HTTPStatus.NOT_MODIFIED, b""
        await respond(send, status, headers, body)

    async def _fetch(self, key: tuple[str, ...], scope: Scope, receive: Any) -> _Response:
        messages: list[Any] = []

        async def collect(message: Any) -> None:
            messages.append(message)

        # With none of the visitor's own headers, since the answer will be everyone's.
        asked = [(b"host", header(scope, "host").encode()), (b"accept-encoding", key[1].encode())]
        try:
            async with self._fetching[key]:
                if key in self._kept:
                    return self._kept[key]
                await self._application({**scope, "headers": asked}, receive, collect)
                start, *parts = messages
                headers = [each for each in start["headers"] if each[0] not in _LEFT_OUT]
                response = _Response(start["status"], headers, b"".join(p["body"] for p in parts))
                if response.status == HTTPStatus.OK:
                    self._kept[key] = response
                return response
        finally:
            self._fetching.pop(key, None)
