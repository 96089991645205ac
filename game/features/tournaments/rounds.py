"""Seats each round, scores its tables, and ends the tournament."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from game.common import failures
from game.common.clock import Clock
from game.common.errors import require
from game.common.messages import msg
from game.common.public_address import OBSERVED
from game.common.uptime import UPTIME
from game.features.clubs import membership
from game.features.tournaments import entries, pairing
from game.features.tournaments.standings import Score, Standing, standings
from game.jobs.claims import claim_due
from game.models import OutboxMessage, Pairing, Table, Tournament
from game.services import outages, presence
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.store.outbox import Consumer, Event
from game.table.context import CommandContext
from game.table.entries import Entry, SeatKind, StoodIn, Stopped

Phase = Tournament.Phase

# Time to read the score before the next round.
BREAK: Final = timedelta(seconds=10)
# In a live round, Smart sits in for anyone who has not come to their table by then.
TIME_TO_ARRIVE: Final = timedelta(seconds=30)
LEASE: Final = timedelta(seconds=10)


def current_standings(tournament: Tournament, players: Sequence[int]) -> list[Standing]:
    """`players` are the ids of `tournament.players`."""
    games = defaultdict(list)
    scored = Pairing.objects.filter(entrant__tournament=tournament).exclude(points=None)
    for each in scored:
        games[each.table_id].append(Score(each.entrant_id, each.points or 0, each.won))
    # A game in which nobody scored does not sway the tie-break either.
    counted = [game for game in games.values() if any(score.points for score in game)]
    return standings(players, counted)


@transaction.atomic
def start(tournament: Tournament, user: User, clock: Clock) -> None:
    tournament = entries.lock(tournament)
    membership.check_organizer(tournament.club, user.pk)
    if tournament.phase != Phase.WAITING:
        return
    refusal = msg("A tournament needs at least {fewest} players.", fewest=entries.FEWEST_PLAYERS)
    require(tournament.to_be_seated.count() >= entries.FEWEST_PLAYERS, refusal, "illegal")
    _seat_next_round(tournament, clock)


def seat_due(clock: Clock) -> None:
    # With the tunnel down, those on the home network play on. The others' clocks do not run.
    if UPTIME.is_in_trouble(clock.now()) and not (OBSERVED.tunnel_problem and presence.online()):
        return
    for tournament in claim_due(Tournament.objects.all(), clock, LEASE):
        with failures.surviving(f"Seating tournament {tournament.pk}"):
            go_on(tournament, clock)


@transaction.atomic
def go_on(tournament: Tournament, clock: Clock) -> None:
    """After the break. The round's number and its tables are one commit, so it is seated once."""
    tournament = entries.lock(tournament)
    if tournament.phase == Phase.PLAYING and not _unscored(tournament):
        _seat_next_round(tournament, clock)
    else:
        Tournament.objects.filter(pk=tournament.pk).update(due_at=None)


def end_round(tournament: Tournament, user: User, number: int, clock: Clock) -> None:
    """Each table still playing is scored as it stands. `number` keeps a second tap off the next."""
    membership.check_organizer(tournament.club, user.pk)
    for table in Table.objects.filter(
        pairings__in=_unscored(tournament).filter(round=number)
    ).distinct():
        BlockingTable(table, clock).change(_stop)
        score_table(table, clock)


def end(tournament: Tournament, user: User, clock: Clock) -> None:
    """The round in play becomes the last. One that never began is called off."""
    membership.check_organizer(tournament.club, user.pk)
    with transaction.atomic():
        tournament = entries.lock(tournament)
        if tournament.phase == Phase.WAITING:
            tournament.phase = Phase.FINISHED
        tournament.rounds = tournament.round or tournament.rounds
        tournament.save()
        _note_if_round_is_over(tournament, clock)
    end_round(tournament, user, tournament.round, clock)


def score_when_over(message: OutboxMessage, clock: Clock) -> None:
    score_table(message.table, clock)


@transaction.atomic
def score_table(table: Table, clock: Clock) -> None:
    """Scoring a table again does nothing."""
    found = Tournament.objects.filter(entrants__pairings__table=table).first()
    if found is None:
        return
    tournament, unscored = entries.lock(found), table.pairings.filter(points=None)
    for outcome in table.outcomes.all():
        unscored.filter(seat=outcome.seat).update(points=outcome.points or 0, won=outcome.won)
    unscored.update(points=0)  # in a void game
    _note_if_round_is_over(tournament, clock)


def _after_time_to_arrive(event: Event) -> datetime | None:
    return None if event.state.settings.days else event.at + TIME_TO_ARRIVE


def stand_in_for_no_shows(message: OutboxMessage, clock: Clock) -> datetime | None:
    def decide(context: CommandContext) -> Entry | None:
        state, owners = context.state, context.owners.user_ids
        here = presence.users_at(message.table_id)
        if due != dealt_at + TIME_TO_ARRIVE and here.isdisjoint(owners):
            return None  # There was an outage, and they may not know that it is over.
        # Someone who has played a card and then lost their signal has the clock to come back in.
        has_played = {
            step.seat for step in state.steps if not state.seats[step.seat or 0].missed_turns
        }
        absent = tuple(
            s for s in state.people_in_control if owners[s] not in here and s not in has_played
        )
        return StoodIn(absent, no_show=True) if absent and state.phase == "playing" else None

    dealt_at, now = message.table.dealt_at or clock.now(), clock.now()
    due = outages.end_of_wait(dealt_at, TIME_TO_ARRIVE, now)
    if due > now or not presence.is_complete():
        return max(due, now + timedelta(seconds=1))
    BlockingTable(message.table, clock).change(decide)
    return None


def _stop(context: CommandContext) -> Entry | None:
    return None if context.state.phase == "finished" else Stopped(counts=True)


def _unscored(tournament: Tournament) -> QuerySet[Pairing]:
    return Pairing.objects.filter(entrant__tournament=tournament, points=None)


def _note_if_round_is_over(tournament: Tournament, clock: Clock) -> None:
    if tournament.phase != Phase.PLAYING or _unscored(tournament).exists():
        return
    if tournament.round >= tournament.rounds:
        tournament.phase, tournament.due_at = Phase.FINISHED, None
    else:
        tournament.due_at = tournament.due_at or clock.now() + BREAK
    tournament.save()


def _seat_next_round(tournament: Tournament, clock: Clock) -> None:
    listed = dict(tournament.to_be_seated.values_list("pk", "user"))
    active = User.lock_active(listed.values())
    users = {entrant: user for entrant, user in listed.items() if user in active}
    tournament.due_at = None
    if len(users) < 2:
        tournament.phase, tournament.rounds = Phase.FINISHED, tournament.round
    else:
        tournament.phase, tournament.round = Phase.PLAYING, tournament.round + 1
        pairings, settings = [], tournament.table_settings
        for players in _seating(tournament, list(users)):
            seated = [users[each] for each in players]
            kinds: list[SeatKind] = ["human"] * len(seated)
            table = create_table(
                seated, None, kinds, settings, "tournament", clock=clock, club=tournament.club
            )
            place = partial(Pairing, round=tournament.round, table=table)
            pairings += [place(entrant_id=each, seat=seat) for seat, each in enumerate(players)]
        Pairing.objects.bulk_create(pairings)
    tournament.save()


def _seating(tournament: Tournament, players: list[int]) -> pairing.Seating:
    earlier = defaultdict(list)
    for table, entrant in Pairing.objects.filter(entrant__tournament=tournament).values_list(
        "table", "entrant"
    ):
        earlier[table].append(entrant)
    if 1 < tournament.round == tournament.rounds:
        everyone = list(tournament.players.values_list("pk", flat=True))
        ranked = [s.player for s in current_standings(tournament, everyone) if s.player in players]
        return pairing.in_order(ranked, tournament.table_size, earlier.values())
    luck = Random(f"{tournament.code} {tournament.round}")
    return pairing.mixed(players, tournament.table_size, earlier.values(), luck)


CONSUMERS: Final = {
    "score_tournament_table": Consumer("match_ended", score_when_over, kind="tournament"),
    "stand_in_for_no_shows": Consumer(
        "match_began", stand_in_for_no_shows, _after_time_to_arrive, "tournament"
    ),
}
