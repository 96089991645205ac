"""Seats each round, scores its tables, and ends the tournament."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from game.clubs import membership, points, results
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.messages import msg
from game.live.hub import users_at
from game.models import OutboxMessage, Pairing, Table, Tournament
from game.services.blocking_table import BlockingTable
from game.store import new_tables
from game.store.outbox import Event, consumer
from game.table.context import CommandContext
from game.table.decide.matches import deal
from game.table.entries import Entry, StoodIn, Stopped
from game.table.state import TableState
from game.tournaments import entries, pairing
from game.tournaments.standings import Score, Standing, standings

Phase = Tournament.Phase

# Time to read the score before the next round.
BREAK: Final = timedelta(seconds=10)
# In a live round, Smart sits in for anyone who has not come to their table by then.
TIME_TO_ARRIVE: Final = timedelta(seconds=30)


def current_standings(tournament: Tournament) -> list[Standing]:
    """Its players are the ids of entrants."""
    games = defaultdict(list)
    scored = Pairing.objects.filter(entrant__tournament=tournament).exclude(points=None)
    for each in scored:
        games[each.table_id].append(Score(each.entrant_id, each.points or 0, each.won))
    # A game in which nobody scored does not sway the tie-break either.
    counted = [game for game in games.values() if any(score.points for score in game)]
    return standings(list(tournament.entrants.order_by("pk").values_list("pk", flat=True)), counted)


@transaction.atomic
def start(tournament: Tournament, user: User, clock: Clock) -> None:
    membership.check_organizer(tournament.club, user.pk)
    tournament = entries.lock(tournament)
    if tournament.phase != Phase.WAITING:
        return
    if len(entries.to_be_seated(tournament)) < entries.FEWEST_PLAYERS:
        message = msg(
            "A tournament needs at least {fewest} players.", fewest=entries.FEWEST_PLAYERS
        )
        raise RefusedError("illegal", message)
    _seat_next_round(tournament, clock)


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
    """The round in play becomes the last. One that never began is deleted."""
    membership.check_organizer(tournament.club, user.pk)
    with transaction.atomic():
        tournament = entries.lock(tournament)
        if tournament.phase == Phase.WAITING:
            tournament.delete()
            return
        tournament.rounds = tournament.round
        tournament.save()
        _note_if_round_is_over(tournament, clock)
    end_round(tournament, user, tournament.round, clock)


def _if_in_a_tournament(event: Event) -> datetime | None:
    return event.at if event.state.is_in_a_tournament else None


@consumer("score_tournament_table", "match_ended", _if_in_a_tournament)
def _on_match_ended(message: OutboxMessage, clock: Clock) -> None:
    score_table(message.table, clock)


@transaction.atomic
def score_table(table: Table, clock: Clock) -> None:
    """Scoring a table again does nothing."""
    found = Tournament.objects.filter(entrants__pairings__table=table).first()
    if found is None:
        return
    tournament, seats = entries.lock(found), list(table.seats.all())
    state = BlockingTable(table, clock).context().state
    by_place = points.for_places([results.merit_of(table, seat) for seat in seats])
    for seat, scored in zip(seats, by_place, strict=True):
        played = _has_begun(state) and _played_to_the_end(state, seat.number)
        unscored = table.pairings.filter(seat=seat.number, points=None)
        unscored.update(points=scored if played else 0, won=played and seat.won)
    _note_if_round_is_over(tournament, clock)


def _after_time_to_arrive(event: Event) -> datetime | None:
    is_live = event.state.is_in_a_tournament and not event.state.settings.days
    return event.at + TIME_TO_ARRIVE if is_live else None


@consumer("stand_in_for_no_shows", "match_began", _after_time_to_arrive)
def _stand_in_for_no_shows(message: OutboxMessage, clock: Clock) -> None:
    def decide(context: CommandContext) -> Entry | None:
        state, owners = context.state, context.owners.user_ids
        here = users_at(message.table_id, set(filter(None, owners)))
        # Someone who has played a card and then lost their signal has the clock to come back in.
        has_played = {
            step.seat for step in state.steps if not state.seats[step.seat or 0].missed_turns
        }
        absent = tuple(
            s for s in state.people_in_control if owners[s] not in here and s not in has_played
        )
        return StoodIn(absent) if absent and state.phase == "playing" else None

    BlockingTable(message.table, clock).change(decide)


def _has_begun(state: TableState) -> bool:
    """Not if it was ended before everyone had a turn, when its score is only luck."""
    acted = {step.seat for step in state.steps} - {None}
    is_first_round = state.match is None or state.match.round == 1
    return not (state.ended_early and is_first_round and len(acted) < len(state.seats))


def _played_to_the_end(state: TableState, number: int) -> bool:
    """Not if Smart had their seat, or played their last turn for them."""
    seat = state.seats[number]
    return seat.kind == "human" and not seat.missed_turns and state.ended_early != "abandoned"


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
    listed = entries.to_be_seated(tournament)
    active = User.lock_active([each.user_id for each in listed if each.user_id])
    users = {each.pk: each.user for each in listed if each.user and each.user_id in active}
    tournament.due_at = None
    if len(users) < 2:
        tournament.phase, tournament.rounds = Phase.FINISHED, tournament.round
    else:
        tournament.phase, tournament.round = Phase.PLAYING, tournament.round + 1
        pairings = []
        for players in _seating(tournament, list(users)):
            seated, settings = [users[each] for each in players], tournament.table_settings
            table = new_tables.insert_without_a_host(seated, 0, settings, club=tournament.club)
            BlockingTable(table, clock).change(lambda context: deal(context.state, context.secret))
            place = partial(Pairing, round=tournament.round, table=table)
            pairings += [place(entrant_id=each, seat=seat) for seat, each in enumerate(players)]
        Pairing.objects.bulk_create(pairings)
    tournament.save()


def _seating(tournament: Tournament, players: list[int]) -> pairing.Seating:
    if 1 < tournament.round == tournament.rounds:
        ranked = [each.player for each in current_standings(tournament) if each.player in players]
        return pairing.in_order(ranked, tournament.table_size)
    earlier = defaultdict(list)
    for table, entrant in Pairing.objects.filter(entrant__tournament=tournament).values_list(
        "table", "entrant"
    ):
        earlier[table].append(entrant)
    luck = Random(f"{tournament.code} {tournament.round}")
    return pairing.mixed(players, tournament.table_size, earlier.values(), luck)
