"""Records what happened at a table, in the same transaction, for jobs to act on afterward.

Each consumer of a topic gets a row of its own, so one that fails holds up no other. A consumer may
be called more than once for the same row, and so must be idempotent.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

from game.common.clock import Clock
from game.models import OutboxMessage
from game.store.change import Change
from game.table import entries
from game.table.state import TableState

Topic: TypeAlias = Literal[
    "table_opened",  # other than by a rematch
    "rematch_opened",
    "person_sat",  # with the `seat` in the row's details
    "match_began",
    "turn_began",  # a person's, not a computer's
    "deadline_set",  # for a slow turn: as it begins, and if it is extended
    "seat_taken_over",  # by Smart, after missed turns, with the `seat`
    "nudged",  # with the `seat`, and the one that it was `by`
    "person_left",  # after the deal
    "match_ended",
]
# Returns a time at which to be handed the row again, or None when it has finished with it.
Handler: TypeAlias = Callable[[OutboxMessage, Clock], datetime | None]


class Event(NamedTuple):
    topic: Topic
    table_id: int
    state: TableState
    at: datetime
    details: Mapping[str, int] = {}


# Says when a consumer wants an event, or None if not at all. It runs in the move's transaction.
Schedule: TypeAlias = Callable[[Event], datetime | None]


def at_once(event: Event) -> datetime:
    return event.at


class Consumer(NamedTuple):
    topic: Topic
    handle: Handler
    schedule: Schedule = at_once
    kind: entries.Kind | None = None  # if it is only for tables of that kind


# By the name that rows store. `registry.py` fills it.
CONSUMERS: Final[dict[str, Consumer]] = {}


def record(change: Change) -> None:
    for topic, details in _topics(change):
        record_event(Event(topic, change.table_id, change.state, change.row.at, details))


def record_event(event: Event) -> None:
    for name, each in CONSUMERS.items():
        is_wanted = each.topic == event.topic and each.kind in (None, event.state.kind)
        if is_wanted and (due_at := each.schedule(event)):
            OutboxMessage.objects.create(
                consumer=name,
                table_id=event.table_id,
                version=event.state.version,
                details=event.details,
                due_at=due_at,
            )


def _topics(change: Change) -> Iterator[tuple[Topic, dict[str, int]]]:
    state, before, entry = change.state, change.before, change.row.entry
    match entry:
        case entries.Opened():
            yield "table_opened", {}
        case entries.Sat(seat):
            yield "person_sat", {"seat": seat}
        case entries.Dealt() if before.match is None:
            yield "match_began", {}
        case entries.Left() if state.match:
            yield "person_left", {}
        case entries.TimedOut(seat) if state.seats[seat].has_stand_in:
            yield "seat_taken_over", {"seat": seat}
    if state.turn in state.waiting_for:
        is_new_turn = change.ends_a_turn or isinstance(entry, entries.Dealt)
        if is_new_wait := is_new_turn or state.turn not in before.waiting_for:
            yield "turn_began", {}
        if state.settings.days and (is_new_wait or state.deadline != before.deadline):
            yield "deadline_set", {}
    if change.ends_the_match:
        yield "match_ended", {}
