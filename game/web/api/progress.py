"""A player's rating, place on the ladder and streak of puzzles."""

from datetime import date, timedelta
from typing import Annotated, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from msgspec import Meta, Struct, field

from accounts.models import User
from game.common import codes, limits
from game.common.translation import translate
from game.daily import puzzle_streaks
from game.models import OutboxMessage, Rating
from game.ratings import ladder, updates
from game.web.api.endpoints import endpoint, read_body, with_user

MOST_DAYS: Final = 1000
Days = Annotated[list[date], Meta(max_length=MOST_DAYS)]


class PlayedElsewhere(Struct, forbid_unknown_fields=True):
    solved: Days = field(default_factory=list)
    hinted: Days = field(default_factory=list)


@endpoint("GET")
@with_user
def progress(request: HttpRequest, user: User) -> HttpResponse:
    """With `?table=CODE`, also what that game did to the rating."""
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    code = codes.read_code(request.GET.get("table", "")) or ""
    # Asked first: once this row is gone, the rating has been written.
    waiting = OutboxMessage.objects.filter(consumer=updates.CONSUMER, table__code=code)
    is_pending = waiting.filter(table__seats__user=user).exists()
    game = user.rated_games.filter(table__code=code).first()
    rating, standing = Rating.objects.filter(user=user).first(), ladder.standing(user)
    answer: dict[str, object] = {
        "rating": rating and round(rating.mu),
        "change": game and game.shown_change,
        "pending": is_pending,
        "suggestion": None,
    }
    if standing and standing.invitation:
        words = {"message": translate(standing.message), "label": translate(standing.invitation)}
        answer["suggestion"] = {"level": standing.suggested, **words}
    return JsonResponse(answer)


@endpoint("GET", "POST")
@with_user
def puzzle_streak(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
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
