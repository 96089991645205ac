"""Records what happened at a table, in the same transaction, for jobs to act on afterward.

Each consumer of a topic gets a row of its own, so one that fails holds up no other. A consumer may
be called more than once for the same row, and so must be idempotent.
"""

from collections.abc import Callable, Iterator
from typing import Final, Literal, NamedTuple, TypeAlias

from game.models import OutboxMessage
from game.store.change import Change
from game.table.entries import Dealt

# "turn_began": the table has begun to wait for a person to play. Computers' turns have no topic.
Topic: TypeAlias = Literal["turn_began", "match_ended"]
Handler: TypeAlias = Callable[[OutboxMessage], None]


class Consumer(NamedTuple):
    topic: Topic
    handle: Handler


CONSUMERS: Final[dict[str, Consumer]] = {}


def consumer(name: str, topic: Topic) -> Callable[[Handler], Handler]:
    """Decorates a function that handles a topic. Rows store `name`, so it must not change."""

    def register(handle: Handler) -> Handler:
        CONSUMERS[name] = Consumer(topic, handle)
        return handle

    return register


def record(change: Change) -> None:
    topics = set(_topics(change))
    for name in (name for name, each in CONSUMERS.items() if each.topic in topics):
        OutboxMessage.objects.create(
            consumer=name,
            table_id=change.table_id,
            version=change.row.version,
            due_at=change.row.at,
        )


def _topics(change: Change) -> Iterator[Topic]:
    state = change.state
    is_new_turn = change.ends_a_turn or isinstance(change.row.entry, Dealt)
    is_new_wait = is_new_turn or state.turn not in change.before.waiting_for
    if is_new_wait and state.turn in state.waiting_for:
        yield "turn_began"
    if state.phase == "finished" and change.before.phase != "finished":
        yield "match_ended"
