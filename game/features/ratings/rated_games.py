"""The ladder's own game, which is the only one against a computer that is rated."""

from datetime import datetime, timedelta
from typing import Final

from game.common.clock import Clock
from game.computer.levels import Level
from game.models import OutboxMessage, Table
from game.services import outages
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.store.outbox import Consumer, Event
from game.table.context import CommandContext
from game.table.entries import Abandoned, Entry, Pace, Settings
from game.table.state import TableState

IDLE: Final = timedelta(days=7)


def begin(user_id: int, address: str, level: Level, pace: Pace) -> Table:
    settings = Settings(pace=pace, undo="turn", hints=False)
    return create_table([user_id], address, ("human", level), settings)


def _after_a_week(event: Event) -> datetime | None:
    return event.at + IDLE if event.state.is_ladder_game else None


def give_up_if_idle(message: OutboxMessage, clock: Clock) -> datetime | None:
    """A rated game left for a week counts as a loss."""

    def ends_at(state: TableState) -> datetime:
        return outages.end_of_wait(state.game_time, IDLE, clock.now())

    def decide(context: CommandContext) -> Entry | None:
        is_idle = context.now >= ends_at(context.state)
        return Abandoned() if is_idle and context.state.phase != "finished" else None

    table = BlockingTable(message.table, clock)
    table.change(decide)
    return None if table.state.phase == "finished" else ends_at(table.state)


CONSUMERS: Final = {"rate_if_idle": Consumer("match_began", give_up_if_idle, _after_a_week)}
