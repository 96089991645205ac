"""Answers HTTP requests: Django's pages in their turn, and static files and `/healthz` at once."""

import json
from http import HTTPStatus
from typing import Any, Final

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError

from game.common import limits, metrics, sql
from game.common.asgi import Application, Scope, header, respond
from game.common.errors import RefusedError
from game.live.hub import running_hub
from game.live.page_queue import MOST_AT_ONCE, PAGES
from game.server.static_cache import StaticCache
from game.server.static_files import with_static_files
from game.web.errors import OUTAGE

_JSON: Final = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
_TEXT: Final = [(b"content-type", b"text/plain; charset=utf-8"), (b"refresh", b"5")]


def http_application() -> Application:
    # Not Django's ASGI handler, which gives every request a new thread and database connection.
    wsgi = with_static_files(get_wsgi_application())
    # With a limit on its queue, a thread would wait for ever for a client that had left.
    django: Any = WSGIMiddleware(wsgi, MOST_AT_ONCE, send_queue_size=0)

    async def in_turn(scope: Scope, receive: Any, send: Any) -> None:
        address = scope["client"][0]
        # A household shares an address, so its people take turns too.
        visitor = scope["method"], header(scope, "cookie"), header(scope, "authorization")
        try:
            with limits.OPEN_REQUESTS.holding(address):
                async with PAGES.turn(address, visitor):
                    await django(scope, receive, send)
        except RefusedError as refusal:
            await _refuse(scope, send, refusal)

    static = StaticCache(in_turn)

    async def route(scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await static(scope, receive, send)
        elif scope["path"] == "/healthz":
            await _tell_health(send)
        else:
            await in_turn(scope, receive, send)

    return route


async def _refuse(scope: Scope, send: Any, refusal: RefusedError) -> None:
    status, message = HTTPStatus.TOO_MANY_REQUESTS, str(refusal.message)
    if scope["path"].startswith("/api/"):
        await _send_json(send, status, code=refusal.code, message=message)
    else:
        await respond(
            send, status, _TEXT if scope["method"] == "GET" else _TEXT[:1], message.encode()
        )


async def _tell_health(send: Any) -> None:
    try:
        await running_hub().database.read(sql.select, "SELECT 1 FROM game_table LIMIT 1")
        is_well = not metrics.WRITING.is_failing
    except DatabaseError:
        is_well = False
    if is_well:
        await _send_json(send, HTTPStatus.OK, status="ok")
    else:
        await _send_json(
            send, HTTPStatus.SERVICE_UNAVAILABLE, code="unavailable", message=str(OUTAGE)
        )


async def _send_json(send: Any, status: int, /, **fields: str) -> None:
    await respond(send, status, _JSON, json.dumps(fields).encode())
