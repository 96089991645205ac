"""Turns a review into bytes to store, and back. Its sentences stay untranslated."""

import zlib
from typing import Any

import msgspec

from game.common.messages import Message
from game.review.turns import Review


def pack(review: Review) -> bytes:
    return zlib.compress(msgspec.json.encode(review, enc_hook=lambda message: message.parts))


def unpack(packed: bytes | memoryview) -> Review:
    text = zlib.decompress(packed)
    return msgspec.json.decode(text, type=Review, dec_hook=lambda _, parts: _message(parts))


def _message(parts: list[Any]) -> Message:
    text, pairs, plural, context = parts
    values = {name: _message(each) if isinstance(each, list) else each for name, each in pairs}
    return Message(text, values, plural, context)
