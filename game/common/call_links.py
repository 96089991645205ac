"""Reads the link to a family's own voice or video call, from whatever they pasted."""

import re
from typing import Final
from urllib.parse import quote, urlsplit

import idna

from game.common.errors import RefusedError, require
from game.common.messages import msg

MAX_LENGTH: Final = 2000
MAX_PASTED_LENGTH: Final = 10_000
MAX_HOST_LENGTH: Final = 80

_WORD: Final = re.compile(r'[^\s<>"«»“”\u200b\u200e\u200f\u2066-\u2069]+')
_SCHEME: Final = re.compile(r"https?://", re.IGNORECASE)
_STARTS_WITH_A_HOST: Final = re.compile(r"[^/.]+(\.[^/.]+)+(/|$)")
# A name whose last part is no number. Browsers read many forms of number as an IP address.
_HOST_NAME: Final = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+")
_PUNCTUATION: Final = ".,;:!?()[]*'’…。"

_NO_LINK: Final = msg(
    "There is no link in that. Paste one such as https://meet.example.com/family."
)
_NOT_HTTPS: Final = msg("A call’s link must begin with https://.")


def clean_call_link(pasted: str) -> str:
    """An https URL, or nothing if nothing was given. Raises RefusedError with the reason.

    It is put together again from its parts, so that a browser goes to the host that is shown.
    """
    if not pasted.strip():
        return ""
    too_long = msg("That is too long. Paste only the call’s link.")
    require(len(pasted) <= MAX_PASTED_LENGTH, too_long, "malformed")
    try:
        parts = urlsplit(_first_link(pasted).replace("\\", "/"))
        require(parts.scheme == "https", _NOT_HTTPS, "malformed")
        # Letters from outside ASCII become "xn--…", so that no host can pass for another.
        host = idna.encode(parts.hostname or "", uts46=True).decode().removesuffix(".")
        port = "" if parts.port in (None, 443) else f":{parts.port}"
        link = parts._replace(netloc=host + port).geturl()
        link = quote(link, safe="%/:?#[]@!$&'()*+,;=")
    except ValueError as error:
        raise RefusedError("malformed", _NO_LINK) from error
    disguised = msg("That link hides where it leads, which is {host}.", host=host)
    require("@" not in parts.netloc, disguised, "malformed")
    require(_HOST_NAME.fullmatch(host), _NO_LINK, "malformed")
    require(len(link) <= MAX_LENGTH and len(host) <= MAX_HOST_LENGTH, too_long, "malformed")
    return link


def host_of(link: str) -> str:
    """Of a link that has been cleaned."""
    return urlsplit(link).netloc


def _first_link(pasted: str) -> str:
    """One with its scheme if there is any. Without, it needs a path unless it stands alone."""
    words: list[str] = [word.strip(_PUNCTUATION) for word in _WORD.findall(pasted)]
    for word in words:
        if scheme := _SCHEME.search(word):
            return word[scheme.start() :]
    for word in words:
        if _STARTS_WITH_A_HOST.match(word) and ("/" in word or len(words) == 1):
            return f"https://{word}"
    raise RefusedError("malformed", _NOT_HTTPS if "://" in pasted else _NO_LINK)
