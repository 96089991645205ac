"""Writes ratings: once for each game and player, and again from nothing if asked."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Final

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from game.common.clock import Clock
from game.models import OutboxMessage, RatedGame, Rating, Table
from game.ratings import leaderboard, scale
from game.ratings.outcomes import IDLE, Opponent, Outcome, outcomes
from game.ratings.scale import Duel, Strength
from game.store.outbox import Event, consumer

CONSUMER: Final = "rate_match"
IDLE_CONSUMER: Final = "rate_if_idle"


@consumer(CONSUMER, "match_ended")
@consumer("rate_leaver", "person_left")
def rate_table(message: OutboxMessage, clock: Clock) -> None:
    for _, together in groupby(
        _in_order(outcomes(message.table, clock.now())), key=attrgetter("at")
    ):
        _record(message.table_id, list(together))
    if message.table.finished_at:
        OutboxMessage.objects.filter(table=message.table_id, consumer=IDLE_CONSUMER).delete()


def _if_alone(event: Event) -> datetime | None:
    is_alone = len(event.state.people) == 1 and not event.state.settings.days
    return event.at + IDLE if is_alone else None


@consumer(IDLE_CONSUMER, "match_began", _if_alone)
def rate_if_idle(message: OutboxMessage, clock: Clock) -> datetime | None:
    table = message.table
    due_at = table.log.latest("version").created_at + IDLE
    if table.finished_at is None and due_at > clock.now():
        return due_at
    rate_table(message, clock)
    return None


def rebuild() -> int:
    """Replace every rating with what the stored games give. Returns how many games were rated."""
    found = [
        (outcome.at, table.pk, outcome)
        for table in Table.objects.exclude(dealt_at=None).iterator()
        for outcome in outcomes(table, timezone.now())
    ]
    found.sort(key=lambda each: each[:2])
    RatedGame.objects.all().delete()
    Rating.objects.all().delete()
    # A short transaction for each game, so that a running site's moves do not wait.
    for (_, table_id), together in groupby(found, key=lambda each: each[:2]):
        _record(table_id, [outcome for _, _, outcome in together])
    return len({table_id for _, table_id, _ in found})


@receiver(lifecycle.merging)
def _move_to_account(user: User, guest: User, **signal: object) -> None:
    """The two runs of games become one, in order of time."""
    if not guest.rated_games.exists():
        return
    rating = _locked([user.pk, guest.pk])[user.pk]
    guest.rated_games.exclude(table__in=user.rated_games.values("table")).update(user=user)
    (rating.mu, rating.sigma), rating.games = scale.NEWCOMER, 0
    rating.ranked_mu, rating.ranked_sigma, rating.ranked_games = None, None, 0
    games = list(user.rated_games.order_by("ended_at"))
    for game in games:
        _apply(game, rating)
    RatedGame.objects.bulk_update(games, ["change", "mu"], batch_size=500)
    rating.save()


def _in_order(found: Iterable[Outcome]) -> list[Outcome]:
    return sorted(found, key=attrgetter("at"))


@transaction.atomic
def _record(table_id: int, together: list[Outcome]) -> None:
    """Everyone in one game is rated against what the others were before it."""
    ratings = _locked([outcome.user_id for outcome in together])
    done = set(RatedGame.objects.filter(table=table_id).values_list("user", flat=True))
    people = [o for each in together for o in (*each.beat, *each.lost_to) if isinstance(o, int)]
    before = {r.pk: Strength(r.mu, r.sigma) for r in Rating.objects.filter(pk__in=people)}
    ranked = {
        each.user_id: leaderboard.counts(table_id, each.user_id, each.at) for each in together
    }
    for outcome in together:
        if outcome.user_id not in done and (rating := ratings.get(outcome.user_id)):
            duels = _duels(outcome, before)
            game = RatedGame(user_id=rating.pk, table_id=table_id, duels=duels, ended_at=outcome.at)
            game.ranked = ranked[rating.pk]
            _apply(game, rating)
            game.save()
            rating.save()


def _locked(user_ids: list[int]) -> dict[int, Rating]:
    """Those who still exist. The order keeps two transactions from waiting for each other."""
    lasting = sorted(User.lock_active(user_ids, or_banned=True))
    first = scale.NEWCOMER._asdict()
    Rating.objects.bulk_create([Rating(pk=pk, **first) for pk in lasting], ignore_conflicts=True)
    return {
        r.pk: r for r in Rating.objects.select_for_update().filter(pk__in=lasting).order_by("pk")
    }


def _duels(outcome: Outcome, people: Mapping[int, Strength]) -> list[Duel]:
    def strength(opponent: Opponent) -> Strength:
        if isinstance(opponent, str):
            return scale.of_computer(opponent)
        return people.get(opponent or 0, scale.NEWCOMER)

    losses = sorted(Duel(*strength(opponent), won=False) for opponent in outcome.lost_to)
    wins = [Duel(*strength(opponent), won=True) for opponent in outcome.beat]
    # A loss to the weakest costs the most, so giving up is never better than playing on.
    return losses[:1] if outcome.gave_up else wins + losses


def _apply(game: RatedGame, rating: Rating) -> None:
    duels = [Duel(*each) for each in game.duels]
    after = scale.after(Strength(rating.mu, rating.sigma), duels)
    game.change, game.mu = after.mu - rating.mu, after.mu
    (rating.mu, rating.sigma), rating.games = after, rating.games + 1
    if game.ranked:
        before = Strength(
            rating.ranked_mu or scale.NEWCOMER.mu, rating.ranked_sigma or scale.NEWCOMER.sigma
        )
        rating.ranked_mu, rating.ranked_sigma = scale.after(before, duels)
        rating.ranked_games += 1
