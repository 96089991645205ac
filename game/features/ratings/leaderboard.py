"""The leaderboard, and which games count for it.

It has a rating of its own, from only the games that a second browser can't fix: those against
computers, and a few against each well-established player.
"""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import QuerySet

from game.models import RatedGame, Rating

FEWEST_GAMES: Final = 10  # that count, to be listed and to be well established
MOST_GAMES_WITH_ONE_PERSON: Final = 2
WITHIN: Final = timedelta(days=30)


def established() -> QuerySet[Rating]:
    people = Rating.objects.filter(user__is_guest=False, user__is_bot=False, user__is_active=True)
    return people.filter(ranked_games__gte=FEWEST_GAMES)


def listed() -> QuerySet[Rating]:
    chosen = established().filter(user__on_leaderboard=True)
    return chosen.select_related("user").order_by("-ranked_mu", "pk")


def counts(user_id: int, others: set[int | None], at: datetime) -> bool:
    """Whether a game with these other people does. Win or lose, so that it flatters nobody."""
    lately = RatedGame.objects.filter(user=user_id, ranked=True, ended_at__gt=at - WITHIN)
    return established().filter(pk__in=others - {None}).count() == len(others) and all(
        lately.filter(table__seats__user=other).count() < MOST_GAMES_WITH_ONE_PERSON
        for other in others
    )
