"""Plays the turns that nobody else will: one past its deadline, or a computer's."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Final

from game.common import failures
from game.common.clock import Clock
from game.common.uptime import UPTIME
from game.jobs.claims import claim_due
from game.models import Table
from game.services import outages
from game.services.blocking_table import BlockingTable
from game.services.computer_turns import ComputerTurns
from game.store import deadlines
from game.table import autoplay, clocks
from game.table.context import CommandContext
from game.table.entries import Entry
from game.table.state import TableState

logger = logging.getLogger(__name__)

LEASE: Final = timedelta(seconds=10)


def play_overdue(clock: Clock) -> None:
    for stored in claim_due(Table.objects.all(), clock, LEASE):
        with failures.surviving(f"A computer's turn at table {stored.pk}"):
            _play(stored, clock)


def _play(stored: Table, clock: Clock) -> None:
    assert stored.due_at
    latest = stored.log.order_by("-version").values_list("created_at", flat=True)[0]
    overdue_at = latest + deadlines.COMPUTERS_OVERDUE_AFTER
    if not stored.deadline and latest - LEASE < clock.now() < overdue_at:
        # A process is playing this turn, at a pace that has outlasted `due_at`.
        Table.objects.filter(pk=stored.pk, due_at=stored.due_at).update(due_at=overdue_at)
        return
    table, turns = BlockingTable(stored, clock), ComputerTurns()
    # Nobody is watching, or their process would have played, so there are no pauses.
    while table.change(partial(_next_entry, stored.pk, turns)):
        pass
    again_at = _enforced_at(table.state, clock.now())
    deadlines.release(stored.pk, table.state, stored.due_at, clock.now(), again_at)


def _enforced_at(state: TableState, now: datetime) -> datetime | None:
    if state.deadline and UPTIME.is_in_trouble(now):
        return now + outages.ASK_AGAIN
    return clocks.enforced_at(state, outages.of_the_turn(state, now), now)


def _next_entry(table_id: int, turns: ComputerTurns, context: CommandContext) -> Entry | None:
    state, now = context.state, context.now
    # An extension stands for every outage before it, so it waits for one that is not yet stored.
    known = [] if UPTIME.is_in_trouble(now) else outages.of_the_turn(state, now)
    if extended := clocks.extension(state, known, now):
        return extended
    if (enforced_at := _enforced_at(state, now)) and enforced_at <= now:
        return autoplay.out_of_time(state, context.secret)
    if not autoplay.is_due_for_a_person(state):
        return None
    try:
        return autoplay.next_entry(state, context.secret, turns.choose_blocking(state))
    except Exception:
        logger.exception("A computer's turn at table %s failed.", table_id)
        return autoplay.next_entry(state, context.secret, autoplay.safe_action(state))
