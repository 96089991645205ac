"""Decides who is told of what, and when. Each consumer of the outbox here queues notices.

In a slow game, someone is told unless they have looked: an open tab may be a forgotten one. In a
live game, someone is told if they are away.
"""

from datetime import datetime, timedelta
from typing import Final

from game.common import sql
from game.common.clock import Clock
from game.features.notifications.queue import queue
from game.models import Notice, OutboxMessage, Seat
from game.services.blocking_table import BlockingTable
from game.services.presence import users_at
from game.store.outbox import Consumer, Event

Kind = Notice.Kind

TIME_TO_LOOK: Final = timedelta(seconds=20)
# Long enough that someone who has just closed the table counts as away.
TIME_TO_LEAVE: Final = timedelta(seconds=5)
# A phone that locks is noticed late, so a live turn is looked at again for this long.
WATCH_A_LIVE_TURN: Final = timedelta(minutes=3)
LONGEST_WARNING: Final = timedelta(days=1)

# Whether another person plays with the owner of this seat, and that owner gets pushes.
_GETS_PUSHES: Final = """
    SELECT 1 FROM game_seat s JOIN game_pushsubscription p ON p.user_id = s.user_id
    WHERE s.table_id = %s AND s.number = %s AND EXISTS (SELECT 1 FROM game_seat o
        WHERE o.table_id = s.table_id AND o.user_id <> s.user_id AND NOT o."left")
"""


def _after_a_moment(event: Event) -> datetime | None:
    if event.state.settings.days:
        return event.at + TIME_TO_LOOK
    return event.at + TIME_TO_LEAVE if len(event.state.people) > 1 else None


def _after_a_turn_begins(event: Event) -> datetime | None:
    """Most live turns need no row, which would cost more than the move does."""
    due_at = _after_a_moment(event)
    if due_at is None or event.state.settings.days:
        return due_at
    return due_at if sql.select(_GETS_PUSHES, event.table_id, event.state.turn) else None


def _if_slow(event: Event) -> datetime | None:
    return event.at + TIME_TO_LOOK if event.state.settings.days else None


def _before_the_deadline(event: Event) -> datetime | None:
    days, deadline = event.state.settings.days, event.state.deadline
    assert days
    assert deadline
    return deadline - min(timedelta(days=days) / 4, LONGEST_WARNING)


def tell_of_a_turn(message: OutboxMessage, clock: Clock) -> datetime | None:
    state = BlockingTable(message.table, clock).state
    if state.game_version > message.version or state.turn not in state.waiting_for:
        return None
    if _tell(message, clock, Kind.TURN, state.waiting_for) or state.settings.days:
        return None
    is_recent = clock.now() - state.clock_began < WATCH_A_LIVE_TURN
    return clock.now() + 2 * TIME_TO_LEAVE if is_recent else None


def warn_of_a_deadline(message: OutboxMessage, clock: Clock) -> None:
    table = message.table
    set_at = table.log.filter(version=message.version).values_list("created_at", flat=True).get()
    state = BlockingTable(table, clock).state
    is_same_turn = not set_at < state.clock_began <= clock.now()
    # A deadline that has passed is about to be enforced, or extended with a warning of its own.
    if is_same_turn and state.deadline and clock.now() < state.deadline:
        warned_at = _before_the_deadline(Event("deadline_set", table.pk, state, set_at))
        if warned_at and warned_at <= clock.now():
            _tell(message, clock, Kind.HURRY, state.waiting_for)


def tell_of_a_takeover(message: OutboxMessage, clock: Clock) -> None:
    _tell(message, clock, Kind.TAKEN_OVER, [message.details["seat"]])


def pass_on_a_nudge(message: OutboxMessage, clock: Clock) -> None:
    _tell(message, clock, Kind.NUDGE, [message.details["seat"]], message.details["by"])


def tell_the_result(message: OutboxMessage, clock: Clock) -> None:
    unseen = message.table.seats.filter(result_unseen=True)
    _tell(message, clock, Kind.RESULT, [seat.number for seat in unseen])


def tell_of_a_rematch(message: OutboxMessage, clock: Clock) -> None:
    state = BlockingTable(message.table, clock).state
    others = [seat for seat in state.people if seat != state.host]
    _tell(message, clock, Kind.REMATCH, others, state.host)


def tell_the_host(message: OutboxMessage, clock: Clock) -> None:
    """The others are waiting for a deal that only the host can make."""
    context = BlockingTable(message.table, clock).context()
    host, seat = context.state.host, message.details["seat"]
    if context.state.phase == "waiting" and host is not None and seat in context.state.people:
        _tell(message, clock, Kind.JOINED, [host], seat)


def tell_of_a_deal(message: OutboxMessage, clock: Clock) -> None:
    """Only in a live game. Whoever plays first hears that it is their turn instead."""
    table = message.table
    if not table.days and not table.finished_at:
        others = table.seats.exclude(number__in=table.waiting_for)
        _tell(message, clock, Kind.DEALT, [seat.number for seat in others])


def _tell(
    message: OutboxMessage, clock: Clock, kind: Kind, numbers: list[int], by_seat: int | None = None
) -> bool:
    """Queue a notice for the owners of these seats. Returns whether any was away from the table."""
    table = message.table
    owners = {seat.number: seat.owner_id for seat in Seat.objects.filter(table=table)}
    # Nobody is told of their own doing, though they may have several seats.
    users = {owners.get(n) for n in numbers} - {None if by_seat is None else owners.get(by_seat)}
    away = {user for user in users if user}
    if not table.days and kind != Kind.NUDGE:
        away -= users_at(table.pk)
    news = Notice(
        table=table, kind=kind, version=message.version, by_seat=by_seat, created_at=clock.now()
    )
    for user_id in away:
        queue(user_id, news)
    return bool(away)


CONSUMERS: Final = {
    "tell_of_a_turn": Consumer("turn_began", tell_of_a_turn, _after_a_turn_begins),
    "warn_of_a_deadline": Consumer("deadline_set", warn_of_a_deadline, _before_the_deadline),
    "tell_of_a_takeover": Consumer("seat_taken_over", tell_of_a_takeover, _if_slow),
    "pass_on_a_nudge": Consumer("nudged", pass_on_a_nudge),
    "tell_the_result": Consumer("match_ended", tell_the_result, _after_a_moment),
    "tell_of_a_rematch": Consumer("rematch_opened", tell_of_a_rematch, _after_a_moment),
    "tell_the_host": Consumer("person_sat", tell_the_host, _after_a_moment),
    "tell_of_a_deal": Consumer("match_began", tell_of_a_deal, _after_a_moment),
}
