"""Cleans what people type for others to read: their names, and chat."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import Final

from game.common.errors import RefusedError, require
from game.common.messages import Message, msg

MAX_LENGTH: Final = 24
MAX_NUMBERED_LENGTH: Final = 32
MAX_CLUB_LENGTH: Final = 40
MAX_CHAT_LENGTH: Final = 280

# Direction marks and zero-width spaces come along unseen when a name is pasted.
_UNSEEN: Final = dict.fromkeys(
    [0x00AD, 0x061C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2060, 0x206A)]
)
# Letters and symbols that print nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    """The name as it will be shown. Raises RefusedError with the reason."""
    return _clean_name(typed, MAX_LENGTH, msg("Type a name, so the others know who you are."))


def clean_club_name(typed: str) -> str:
    return _clean_name(typed, MAX_CLUB_LENGTH, msg("Give the club a name."))


def clean_rules_name(typed: str) -> str:
    return _clean_name(typed, MAX_CLUB_LENGTH, msg("Give the rules a name."))


def _clean_name(typed: str, longest: int, if_blank: Message) -> str:
    if_long = msg("A name can be at most {limit} characters long.", limit=longest)
    if_control = msg("A name can't contain control characters.")
    return _clean_line(typed, longest, if_blank, if_long, if_control)


def clean_chat(typed: str) -> str:
    """A chat line as it will be shown. Raises RefusedError with the reason."""
    return _clean_line(
        typed,
        MAX_CHAT_LENGTH,
        if_blank=msg("Type a message first."),
        if_long=msg("A message can be at most {limit} characters long.", limit=MAX_CHAT_LENGTH),
        if_control=msg("A message can't contain control characters."),
    )


def _clean_line(
    typed: str, longest: int, if_blank: Message, if_long: Message, if_control: Message
) -> str:
    text = " ".join(unicodedata.normalize("NFC", typed).translate(_UNSEEN).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise RefusedError("malformed", if_control)
    if all(unicodedata.category(character)[0] == "M" for character in _visible(text)):
        raise RefusedError("malformed", if_blank)
    require(len(text) <= longest, if_long, "malformed")
    return text


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one that is taken: Sam, Sam 2."""
    return _numbered(name, set(map(_visible, taken)))


def told_apart(names: Iterable[str]) -> Iterator[str]:
    """Each name, numbered if it looks like an earlier one."""
    looks: set[str] = set()
    for name in names:
        yield (given := _numbered(name, looks))
        looks.add(_visible(given))


def _numbered(name: str, looks: set[str]) -> str:
    candidates = chain([name], (f"{name} {number}" for number in count(2)))
    return next(candidate for candidate in candidates if _visible(candidate) not in looks)


@lru_cache(maxsize=1024)
def _visible(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    printed = (c for c in folded if unicodedata.category(c)[0] not in "CZ" and c not in _BLANKS)
    return "".join(printed)
