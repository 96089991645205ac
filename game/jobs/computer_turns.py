"""Plays the computers' turns at tables that no process is playing them at, as after a crash."""

import logging
from datetime import timedelta
from typing import Final

from game.common import workers
from game.common.clock import Clock
from game.common.outages import is_outage
from game.computer.expert import player as expert
from game.jobs.claims import claim_due
from game.models import Table
from game.services.blocking_table import BlockingTable
from game.store import deadlines
from game.table import autoplay
from game.table.context import CommandContext
from game.table.entries import Entry

logger = logging.getLogger(__name__)

LEASE: Final = timedelta(seconds=10)


def play_overdue(clock: Clock) -> None:
    for stored in claim_due(Table.objects.all(), clock, LEASE):
        try:
            _play(stored, clock)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("A computer's turn at table %s failed.", stored.pk)


def _play(stored: Table, clock: Clock) -> None:
    table = BlockingTable(stored, clock)
    # A long turn at a slow pace outlasts `due_at`, though a process is playing it.
    if clock.now() - table.context().state.game_time >= deadlines.COMPUTERS_OVERDUE_AFTER:
        # Nobody is watching, or their process would have played, so there are no pauses.
        while table.change(_next_entry):
            pass
    assert stored.due_at
    deadlines.release(stored.pk, table.context().state, stored.due_at, clock.now())


def _next_entry(context: CommandContext) -> Entry | None:
    if not autoplay.runs_unattended(context.state):
        return None
    seen = autoplay.view_for_expert(context.state)
    chosen = workers.TURNS.submit(expert.choose, seen).result() if seen else None
    return autoplay.next_entry(context.state, context.secret, chosen)
