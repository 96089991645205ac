"""Reading an ASGI scope."""

from typing import Any, TypeAlias

Scope: TypeAlias = dict[str, Any]


def header(scope: Scope, name: str) -> str:
    values: list[bytes] = [value for key, value in scope["headers"] if key == name.encode()]
    return b",".join(values).decode("latin-1")
