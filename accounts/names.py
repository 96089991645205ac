"""The names that people go by at a table."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Final

from django.core.exceptions import ValidationError

MAX_LENGTH: Final = 24
MAX_NUMBERED_LENGTH: Final = 32

# Direction marks and zero-width spaces come along unseen when a name is pasted.
_UNSEEN: Final = dict.fromkeys(
    [0x00AD, 0x061C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2060, 0x206A)]
)
# Letters and symbols that print nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    """The name as it will be shown. Raises ValidationError with the reason."""
    return clean_text(typed, "A name", MAX_LENGTH, "Type a name, so the others know who you are.")


def clean_text(typed: str, what: str, longest: int, if_blank: str) -> str:
    """One line that other people will read. Raises ValidationError with the reason."""
    text = " ".join(unicodedata.normalize("NFC", typed).translate(_UNSEEN).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise ValidationError(f"{what} can't contain control characters.")
    if all(unicodedata.category(character)[0] == "M" for character in _visible(text)):
        raise ValidationError(if_blank)
    if len(text) > longest:
        raise ValidationError(f"{what} can be at most {longest} characters long.")
    return text


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one that is taken: Sam, Sam 2."""
    looks = set(map(_visible, taken))
    candidates = chain([name], (f"{name} {number}" for number in count(2)))
    return next(candidate for candidate in candidates if _visible(candidate) not in looks)


def _visible(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    printed = (c for c in folded if unicodedata.category(c)[0] not in "CZ" and c not in _BLANKS)
    return "".join(printed)
