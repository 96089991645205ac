"""Table codes: short enough to read aloud."""

import re
import secrets
import unicodedata
from itertools import accumulate
from typing import Final

# No vowels, so that no word appears, and no two characters that look alike.
ALPHABET: Final = "23456789CDFHJKMNPRTWXY"
LENGTH: Final = 6
# For clubs and tournaments. Their links last, so they must be past guessing at any rate.
LONG_LENGTH: Final = 12
MOST_READ: Final = 2000  # characters of what was pasted
_LOOK_ALIKES: Final = str.maketrans("ZSGB", "2568")


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_long_code() -> str:
    return new_code(LONG_LENGTH)


def read_code(typed: str, length: int = LENGTH) -> str | None:
    """The code in what someone typed or pasted: in any case and spacing, a link, or a sentence."""
    typed = unicodedata.normalize("NFKC", typed[:MOST_READ])
    if link := re.search(r"(?i)/(?:t|c|tournaments)/([\w-]+)", typed):
        typed = link[1]
    words, found = re.findall(r"[^\W_]+", typed), []
    for start in range(len(words)):
        for count, joined in enumerate(accumulate(words[start : start + length]), 1):
            code = joined.upper().translate(_LOOK_ALIKES)
            if len(code) == length and set(code).issubset(ALPHABET):
                # The likeliest is one word with letters, in capitals, at a sentence's end. A code
                # that is spaced out begins where it can, or the next word would seem part of it.
                place = start if count == 1 else -start
                found.append((not joined.isdigit(), count == 1, joined.isupper(), place, code))
    return max(found)[-1] if found else None


def read_long_code(typed: str) -> str:
    """Empty if there is none."""
    return read_code(typed, LONG_LENGTH) or ""
