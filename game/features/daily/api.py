"""A player's streak of daily puzzles."""

from datetime import date, timedelta
from typing import Annotated, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from msgspec import Meta, Struct, field

from accounts.models import User
from game.common import limits
from game.common.views import address_of
from game.features.daily import puzzle_streaks
from game.web.endpoints import endpoint, read_body, with_user

MOST_DAYS: Final = 1000
Days = Annotated[list[date], Meta(max_length=MOST_DAYS)]


class PlayedElsewhere(Struct, forbid_unknown_fields=True):
    solved: Days = field(default_factory=list)
    hinted: Days = field(default_factory=list)


@endpoint("GET", "POST")
@with_user
def puzzle_streak(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(address_of(request))
    today = timezone.localdate()
    if request.method == "POST":
        given = read_body(request, PlayedElsewhere)
        # A device may be a day ahead of the time zone that the server has for it.
        last = today + timedelta(days=1)
        first = last - timedelta(days=MOST_DAYS)
        solved, hinted = (
            [d for d in days if first <= d <= last] for days in (given.solved, given.hinted)
        )
        puzzle_streaks.add_from_device(user, solved, hinted)
    hinted_today = user.puzzle_attempts.filter(day=today, hinted=True).exists()
    return JsonResponse({"days": puzzle_streaks.streak(user, today), "hinted": hinted_today})
