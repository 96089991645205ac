"""Table codes: short enough to read aloud."""

import re
import secrets
import unicodedata
from typing import Final

# No vowels, so that no word appears, and no two characters that look alike.
ALPHABET: Final = "23456789CDFHJKMNPRTWXY"
LENGTH: Final = 6
# For clubs and tournaments. Their links last, so they must be past guessing at any rate.
LONG_LENGTH: Final = 12
_LOOK_ALIKES: Final = str.maketrans("ZSGB", "2568")


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_long_code() -> str:
    return new_code(LONG_LENGTH)


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: in any case and spacing, a link, or a sentence."""
    typed = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/T/([\w-]+)", typed):
        typed = link[1]
    for part in (typed, *typed.split()):
        code = re.sub(r"[\W_]", "", part).translate(_LOOK_ALIKES)
        if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", code):
            return code
    return None
