"""Writes ratings. A user's rating is always what their rated games give, in order of time."""

from datetime import datetime
from itertools import groupby
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from game.common.clock import Clock
from game.features.ratings import leaderboard, scale
from game.features.ratings.duels import duels
from game.features.ratings.scale import Duel, Strength
from game.models import OutboxMessage, Outcome, RatedGame, Rating, Seat
from game.store.outbox import Consumer, Event

CONSUMER: Final = "rate_match"


def _if_rated(event: Event) -> datetime | None:
    return event.at if event.state.rated else None


def rate_table(message: OutboxMessage, clock: Clock) -> None:
    _rate(Outcome.objects.filter(table=message.table_id))


def rebuild() -> int:
    """Work out every rating again. Returns how many games are rated.

    Each user and game has a short transaction, so a running site's moves do not wait.
    """
    rated_users = RatedGame.objects.values_list("user", flat=True).distinct()
    for user_id in {*rated_users, *Rating.objects.values_list("pk", flat=True)}:
        with transaction.atomic():
            for rating in _locked([user_id]).values():
                _work_out_again(rating)
    _rate(Outcome.objects.all())
    return RatedGame.objects.values("table").distinct().count()


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """The two runs of games become one.

    The guest's do not count for the leaderboard, or else only the wins would be brought along.
    """
    if guest.rated_games.exists():
        rating = _locked([user.pk, guest.pk])[user.pk]
        theirs = guest.rated_games.exclude(table__in=user.rated_games.values("table"))
        theirs.update(user=user, ranked=False)
        _work_out_again(rating)


def _rate(outcomes: QuerySet[Outcome]) -> None:
    """Rate those of the outcomes that should be, and are not yet."""
    done = RatedGame.objects.filter(table=OuterRef("table"), user=OuterRef("user"))
    due = outcomes.filter(~Exists(done), rated=True, shares_device=False).exclude(user=None)
    in_order = list(due.order_by("settled_at", "table"))
    for (_, table_id), together in groupby(in_order, lambda each: (each.settled_at, each.table_id)):
        _record(table_id, list(together))


@transaction.atomic
def _record(table_id: int, together: list[Outcome]) -> None:
    """Those who end a game together are rated against what the others were before it."""
    outcomes = list(Outcome.objects.filter(table=table_id))
    seats = list(Seat.objects.filter(table=table_id))
    together = [own for own in together if duels(own, outcomes, seats, {})]
    ratings = _locked([each.user_id for each in together if each.user_id])
    people = {*(each.user_id for each in outcomes), *(s.user_id for s in seats if s.is_person)}
    before = {r.pk: Strength(r.mu, r.sigma) for r in Rating.objects.filter(pk__in=people - {None})}
    games = [
        RatedGame(
            user_id=own.user_id,
            table_id=table_id,
            duels=duels(own, outcomes, seats, before),
            ended_at=own.settled_at,
            ranked=leaderboard.counts(own.user_id, people - {own.user_id}, own.settled_at),
        )
        for own in together
        if own.user_id and own.user_id in ratings
    ]
    for game in games:
        rating, earlier = ratings[game.user_id], RatedGame.objects.filter(user=game.user_id)
        if not earlier.filter(table=table_id).exists():
            _apply(game, rating)
            game.save()
            rating.save()
            if earlier.filter(ended_at__gt=game.ended_at).exists():
                _work_out_again(rating)


def _locked(user_ids: list[int]) -> dict[int, Rating]:
    """Of those who still exist. The order keeps two transactions from waiting for each other."""
    lasting = sorted(User.lock_active(user_ids, or_banned=True))
    first = scale.NEWCOMER._asdict()
    Rating.objects.bulk_create([Rating(pk=pk, **first) for pk in lasting], ignore_conflicts=True)
    return {
        r.pk: r for r in Rating.objects.select_for_update().filter(pk__in=lasting).order_by("pk")
    }


def _work_out_again(rating: Rating) -> None:
    """From the opponents' strengths as each game stored them, so a deleted one changes nothing."""
    (rating.mu, rating.sigma), rating.games = scale.NEWCOMER, 0
    rating.ranked_mu, rating.ranked_sigma, rating.ranked_games = None, None, 0
    changed = []
    for game in RatedGame.objects.filter(user=rating.pk).order_by("ended_at", "pk"):
        stored = game.change, game.mu
        _apply(game, rating)
        changed += [game] if stored != (game.change, game.mu) else []
    RatedGame.objects.bulk_update(changed, ["change", "mu"], batch_size=500)
    rating.save()


def _apply(game: RatedGame, rating: Rating) -> None:
    played = [Duel(*each) for each in game.duels]
    after = scale.after(Strength(rating.mu, rating.sigma), played)
    game.change, game.mu = after.mu - rating.mu, after.mu
    (rating.mu, rating.sigma), rating.games = after, rating.games + 1
    if game.ranked:
        before = Strength(
            rating.ranked_mu or scale.NEWCOMER.mu, rating.ranked_sigma or scale.NEWCOMER.sigma
        )
        rating.ranked_mu, rating.ranked_sigma = scale.after(before, played)
        rating.ranked_games += 1


CONSUMERS: Final = {
    CONSUMER: Consumer("match_ended", rate_table, _if_rated),
    "rate_leaver": Consumer("person_left", rate_table, _if_rated),
}
