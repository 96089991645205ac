"""Turns messages into sentences, with Django's catalogs."""

from collections.abc import Callable
from functools import cache, lru_cache

import msgspec
from django.utils import translation

from game.common.messages import Message, Text


def translate(text: Text) -> str:
    """In the language of the request that is being answered."""
    return text.render(translation) if isinstance(text, Message) else text


@cache
def json_encoder(language: str) -> Callable[[object], bytes]:
    """Encodes a frame, with every message in it as a sentence in that language."""

    @lru_cache(maxsize=4096)
    def sentence(message: Message) -> str:
        with translation.override(language):
            return message.render(translation)

    return msgspec.json.Encoder(enc_hook=sentence).encode
