"""Updates the rows that pages query (tables, rounds and scores) for each log entry.

A play that does not end the round never comes here.
"""

from datetime import timedelta
from typing import Final

from django.db.models import QuerySet

from game.models import Round, Table
from game.store import checkpoints, new_tables, outcomes, seat_ownership
from game.store.change import Change
from game.table import entries
from game.table.entries import SeatEntry

# How long a finished round waits for its review, unless someone asks for it sooner.
REVIEWED_AFTER: Final = timedelta(minutes=15)


def update(change: Change) -> None:
    state = change.state
    if state.match and (change.ends_the_match or state.leavers != change.before.leavers):
        outcomes.settle(change)
    match entry := change.row.entry:
        case entries.Dealt():
            _begin_round(change)
        case entries.Acted() | entries.Stopped():
            _score(change)
        case entries.Hinted() | entries.Undid():
            if isinstance(entry, entries.Hinted) or state.undo == "free":
                _current_round(change).update(assisted=True)
        case entries.Configured(settings, new_seats):
            change.table.update(scoring=settings.rules.scoring, days=settings.days)
            seat_ownership.add_free_seats(change, new_seats)
        case entries.Listed() | entries.JoinedClub():
            change.table.update(kind=state.kind, listed=state.listed)
        case entries.Rematched(seat):
            new_tables.insert_rematch(change.table_id, state, host=seat)
        case _ if isinstance(entry, SeatEntry):
            seat_ownership.update(change, entry)
    if change.ends_the_match:
        _finish(change)


def _begin_round(change: Change) -> None:
    state, now = change.state, change.row.at
    number = state.steps[-1].match.round
    assisted = state.policy.repeats_a_deal or state.has_helped_seat
    Round.objects.create(table_id=change.table_id, number=number, started_at=now, assisted=assisted)
    checkpoints.save(change.table_id, state)
    if number == 1:
        seat_ownership.drop_free_seats(change)
        seat_ownership.end_claims_at_the_first_deal(change)
        change.table.update(status=Table.Status.PLAYING, dealt_at=now)
    else:
        seat_ownership.hand_over_promised(change)


def _score(change: Change) -> None:
    match = change.state.steps[-1].match
    if match.position.over:
        result, now = match.results[-1], change.row.at
        _current_round(change).filter(finished_at=None).update(
            winners=result.winners,
            points=result.points,
            blocked=result.blocked,
            finished_at=now,
            due_at=now + REVIEWED_AFTER,
        )
    for number, total in enumerate(match.totals):
        change.seats.filter(number=number).update(score=total)


def _finish(change: Change) -> None:
    state = change.state
    was_scored = state.ended_early in (None, "stopped")
    # Someone who plays the computer at one sitting needs no reminder of how it ended.
    owned = change.seats.filter(left=False).exclude(user=None)
    has_company = state.settings.days or state.leavers or len(set(owned.values_list("user"))) > 1
    if (was_scored and has_company) or (state.ended_early == "abandoned" and state.is_deserted):
        owned.update(result_unseen=True)
    status = Table.Status.FINISHED if was_scored else Table.Status.ABANDONED
    change.table.update(status=status, finished_at=change.row.at)


def _current_round(change: Change) -> QuerySet[Round]:
    return Round.objects.filter(table=change.table_id, number=change.state.steps[-1].match.round)
