"""Why a command or a request changed nothing."""

from typing import Literal, TypeAlias

from game.common.messages import Message

Code: TypeAlias = Literal[
    "malformed",
    "stale",
    "not_your_turn",
    "illegal",
    "table_full",
    "forbidden",
    "not_found",
    "rate_limited",
    "unavailable",
    "internal",
]


class RefusedError(Exception):
    """`code` is for programs and `message` is a sentence for a player."""

    def __init__(self, code: Code, message: Message) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message


def require(condition: object, refusal: Message, code: Code = "forbidden") -> None:
    """Raises RefusedError unless the condition is true."""
    if not condition:
        raise RefusedError(code, refusal)
