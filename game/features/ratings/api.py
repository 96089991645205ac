"""A player's rating and place on the ladder."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.models import User
from game.common import codes, limits
from game.common.translation import translate
from game.common.views import address_of
from game.features.ratings import ladder, updates
from game.models import OutboxMessage, Rating
from game.web.endpoints import endpoint, with_user


@endpoint("GET")
@with_user
def progress(request: HttpRequest, user: User) -> HttpResponse:
    """With `?table=CODE`, also what that game did to the rating."""
    limits.COSTLY_PAGES.spend(address_of(request))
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
