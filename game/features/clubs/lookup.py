"""Finds the club that an address or a pasted link names."""

from typing import Final

from django.urls import reverse

from game.common import codes
from game.common.errors import RefusedError
from game.common.messages import msg
from game.features.clubs import membership
from game.models import Club, FormerClubCode, Tournament

NO_SUCH_CLUB: Final = msg(
    "No club has that link. It may have been renewed, so ask a member for the new one."
)


def club(code: str, user_id: int | None) -> Club:
    if found := membership.find(code, user_id):
        return found
    raise RefusedError("not_found", NO_SUCH_CLUB)


def path_in(pasted: str) -> str | None:
    """Of a club or a tournament, if the text has its code or its link."""
    code = codes.read_long_code(pasted)
    if not code:
        return None
    former = FormerClubCode.objects.filter(code=code)
    if Tournament.objects.filter(code=code) or former.exclude(tournament=None):
        return reverse("tournament", args=[code])
    is_a_club = Club.objects.filter(code=code) or former or not codes.read_code(pasted)
    return reverse("club", args=[code]) if is_a_club else None
