"""Updates the rows that pages query (tables, rounds and scores) for each log entry.

A play that does not end the round never comes here.
"""

from django.db.models import QuerySet

from game.models import Round, SiteSettings, Table
from game.store import checkpoints, new_tables, seat_ownership
from game.store.change import Change
from game.table import entries
from game.table.entries import SeatEntry
from game.table.state import TableState


def update(change: Change) -> None:
    state = change.state
    match entry := change.row.entry:
        case entries.Dealt():
            _begin_round(change)
        case entries.Acted():
            _score(change)
        case entries.Stopped():
            change.table.filter(uncounted="").update(uncounted=Table.Uncounted.STOPPED)
            _score(change)
        case entries.Undid() if state.undo == "free":
            mark_assisted(change.table_id, state)
        case entries.Configured(settings, new_seats):
            change.table.update(scoring=settings.rules.scoring, days=settings.days)
            seat_ownership.add_free_seats(change, new_seats)
        case entries.Listed(listed):
            _list(change, listed)
        case entries.Abandoned() | entries.Closed():
            _abandon(change)
        case entries.Rematched(seat):
            seat_ownership.check_not_removed_from_club(change)
            _abandon(change)
            new_tables.insert_rematch(change.table_id, state, host=seat)
        case _ if isinstance(entry, SeatEntry):
            seat_ownership.update(change, entry)


def mark_assisted(table_id: int, state: TableState) -> None:
    _current_round(table_id, state).update(assisted=True)


def _list(change: Change, listed: bool) -> None:
    if listed:
        SiteSettings.current().check_lobby()
    change.table.update(listed=listed, among_strangers=True)


def _begin_round(change: Change) -> None:
    state, now = change.state, change.row.at
    number, is_retried = state.steps[-1].match.round, state.known_deal is not None
    Round.objects.create(
        table_id=change.table_id, number=number, started_at=now, assisted=is_retried
    )
    checkpoints.save(change.table_id, state)
    if number == 1:
        uncounted = Table.Uncounted.RETRIED if is_retried else ""
        change.table.update(status=Table.Status.PLAYING, dealt_at=now, uncounted=uncounted)
        seat_ownership.drop_free_seats(change)
    else:
        seat_ownership.hand_over_promised(change)


def _score(change: Change) -> None:
    state, now = change.state, change.row.at
    match = state.steps[-1].match
    if match.position.over:
        result = match.results[-1]
        _current_round(change.table_id, state).filter(finished_at=None).update(
            winners=result.winners, points=result.points, blocked=result.blocked, finished_at=now
        )
    for number, total in enumerate(match.totals):
        won = number in (match.winners or ())
        absent = state.phase == "finished" and _was_absent(state, number, won)
        change.seats.filter(number=number).update(score=total, won=won, absent=absent)
    if state.phase == "finished":
        change.table.update(status=Table.Status.FINISHED, finished_at=now)
        _mark_result_unseen(change)


def _mark_result_unseen(change: Change) -> None:
    """Someone who plays the computer at one sitting needs no reminder of how it ended."""
    owned = change.seats.filter(left=False).exclude(user=None)
    if change.state.settings.days or len(set(owned.values_list("user"))) > 1:
        owned.update(result_unseen=True)


def _was_absent(state: TableState, number: int, won: bool) -> bool:
    """Whether Smart finished the match for the seat's owner, so that it is not in their record.

    If they handed the seat over themselves, only a win is left out. Otherwise that would be a way
    to escape a loss.
    """
    seat = state.seats[number]
    return seat.stand_in_turns > 0 and (won or seat.stand_in_by != number)


def _abandon(change: Change) -> None:
    unfinished = change.table.filter(finished_at=None)
    unfinished.update(status=Table.Status.ABANDONED, finished_at=change.row.at)


def _current_round(table_id: int, state: TableState) -> QuerySet[Round]:
    return Round.objects.filter(table=table_id, number=state.steps[-1].match.round)
