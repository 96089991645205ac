"""Reads a command from the text of a socket's frame."""

from contextlib import suppress
from typing import Final

import msgspec

from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.table.commands import BaseCommand, Command

MAX_LENGTH: Final = 4096
_DECODER: Final[msgspec.json.Decoder[Command]] = msgspec.json.Decoder(Command)


def decode(text: str) -> Command:
    refusal = msg("A command can be at most {limit} characters long.", limit=MAX_LENGTH)
    require(len(text) <= MAX_LENGTH, refusal, "malformed")
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError(
            "malformed", msg("That command can't be read: {error}.", error=str(error))
        ) from error


def readable_id(text: str) -> str | None:
    """The id of a frame that may be wrong in any other way."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=BaseCommand).id
    return None
