"""Finds the club that an address or a pasted link names."""

import re
from typing import Final

from django.urls import reverse

from game.common import codes
from game.common.errors import RefusedError
from game.common.messages import msg
from game.features.clubs import membership
from game.models import Club

_LINK: Final = re.compile(rf"/(c|tournaments)/([0-9a-z]{{{codes.LONG_LENGTH}}})\b", re.IGNORECASE)


def club(code: str, user_id: int | None) -> Club:
    if found := membership.find(code, user_id):
        return found
    message = msg(
        "No club has that link. It may have been renewed, so ask a member for the new one."
    )
    raise RefusedError("not_found", message)


def path_in(pasted: str) -> str | None:
    """Of a club or a tournament, if the text has its link."""
    link = _LINK.search(pasted)
    if link is None:
        return None
    return reverse("club" if link[1].lower() == "c" else "tournament", args=[link[2].upper()])
