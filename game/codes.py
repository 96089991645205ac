"""Table codes: short enough to read aloud."""

import re
import secrets
import unicodedata
from typing import Final

# No vowels, so that no word appears, and none of 0/O, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V pairs.
ALPHABET: Final = "23456789CDFHJKMNPRTWXY"
LENGTH: Final = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted, whatever its case and spacing, or in a link."""
    typed = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/T/([\w-]+)", typed):
        typed = link[1]
    code = re.sub(r"[\W_]", "", typed)
    return code if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", code) else None
