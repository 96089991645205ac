"""Wakes an open table when a computer should play, a round be dealt, or a clock run out."""

import asyncio
import logging
from datetime import datetime
from typing import Final, Protocol

from game.common.clock import Clock, Timer
from game.common.outages import is_outage
from game.common.uptime import UPTIME
from game.engine.actions import Action
from game.live.tasks import spawn
from game.live.viewers import Viewers
from game.services import outages
from game.services.computer_turns import ComputerTurns
from game.services.loaded_table import Database, Decide
from game.store.load_table import TableGoneError
from game.table import autoplay, clocks
from game.table.context import CommandContext
from game.table.entries import Entry
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity

logger = logging.getLogger(__name__)

# How long to leave a computer's play to the process that wrote the last row.
STEP_IN_SECONDS: Final = 3.0
RETRY_SECONDS: Final = 3.0
# Between looks at a clock that has run out, but is not enforced because of an outage.
RECHECK_SECONDS: Final = 0.5
# The least time between two plays, across all the tables where only computers are left.
COMPUTERS_ONLY_SECONDS: Final = 0.01
_COMPUTERS_ONLY: Final = asyncio.Lock()


class TimedTable(Protocol):
    identity: TableIdentity
    state: TableState
    owners: SeatOwners
    viewers: Viewers
    clock: Clock
    database: Database

    async def change_and_broadcast(self, decide: Decide) -> Entry | None: ...


def is_due_and_attended(table: TimedTable) -> bool:
    """Computers stop when no person is playing or watching."""
    return autoplay.is_due(table.state) and bool(table.state.people_playing or table.viewers)


class AutoplayTimer:
    """It is handed the table each time, since keeping it would make a reference cycle."""

    __slots__ = ("_timer", "_turns")

    def __init__(self) -> None:
        self._timer: Timer | None = None
        self._turns = ComputerTurns()

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, table: TimedTable, extra_seconds: float = 0, least_seconds: float = 0) -> None:
        """Replace the timer with the one that the table's state calls for, if any."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        now = table.clock.now()
        if is_due_and_attended(table):
            if not extra_seconds:  # Otherwise the turn is probably another process's to play.
                self._turns.begin_thinking(table.state)
            self._wake_in(table, autoplay.pause_seconds(table.state, now) + extra_seconds)
        elif runs_out := _clock_runs_out(table):
            self._wake_in(table, max((runs_out - now).total_seconds(), least_seconds))

    def _wake_in(self, table: TimedTable, seconds: float, has_failed: bool = False) -> None:
        def wake() -> None:
            self._timer = None
            spawn(self._act(table, table.state.game_version, has_failed))

        if self._timer is None:
            self._timer = table.clock.call_later(seconds, wake)

    async def _act(self, table: TimedTable, game_version: int, has_failed: bool) -> None:
        def decide(context: CommandContext) -> Entry | None:
            if context.state.game_version != game_version:
                return None
            if _clock_runs_out(table):
                return _enforce_the_clock(table, context, known, read_at)
            return autoplay.next_entry(context.state, context.secret, chosen)

        try:
            read_at, known = table.clock.now(), []
            if _clock_runs_out(table):
                known = await table.database.read(outages.of_the_turn, table.state, read_at)
            # Before the table is locked, so that its own players do not wait for a search.
            chosen = (
                autoplay.safe_action(table.state) if has_failed else await self._choose(table.state)
            )
            if not await table.change_and_broadcast(decide) and not self.is_set:
                self.set(table, least_seconds=RECHECK_SECONDS)
        except TableGoneError:
            return
        except Exception as error:
            is_bug = not is_outage(error)
            if is_new_bug := is_bug and not has_failed:
                logger.exception("A computer's turn at table %s failed.", table.identity.id)
            if table.state.game_version == game_version and (
                is_due_and_attended(table) or table.viewers
            ):
                self._wake_in(table, 0 if is_new_bug else RETRY_SECONDS, is_bug)

    async def _choose(self, state: TableState) -> Action | None:
        """The action of a computer that searches. A worker plans its whole turn at once."""
        if not state.people_playing:
            async with _COMPUTERS_ONLY:
                await asyncio.sleep(COMPUTERS_ONLY_SECONDS)
        return await self._turns.choose(state)


def _clock_runs_out(table: TimedTable) -> datetime | None:
    return table.viewers.enforced_deadline(table.state, table.owners)


def _enforce_the_clock(
    table: TimedTable, context: CommandContext, known: clocks.Outages, read_at: datetime
) -> Entry | None:
    """`known` are the outages as of `read_at`. It does nothing if there may be a later one."""
    state, now = context.state, context.now
    if UPTIME.steady_since(now) >= read_at or not (
        grace := table.viewers.grace(state, table.owners)
    ):
        return None
    if extended := clocks.extension(state, known, now):
        return extended
    is_over = state.deadline and max(state.deadline, clocks.allowing_for(known, grace, now)) <= now
    return autoplay.out_of_time(state, context.secret) if is_over else None
