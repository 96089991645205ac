"""Reading an ASGI scope."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

Scope: TypeAlias = dict[str, Any]
Application: TypeAlias = Callable[[Scope, Any, Any], Awaitable[None]]
Headers: TypeAlias = list[tuple[bytes, bytes]]


def header(scope: Scope, name: str) -> str:
    values: list[bytes] = [value for key, value in scope["headers"] if key == name.encode()]
    return b",".join(values).decode("latin-1")


async def respond(send: Any, status: int, headers: Headers, body: bytes) -> None:
    length = [(b"content-length", b"%d" % len(body))] if body else []
    await send({"type": "http.response.start", "status": int(status), "headers": headers + length})
    await send({"type": "http.response.body", "body": body})
