"""Plays the turns that nobody else will: one past its deadline, or a computer's."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Final

from game.common import workers
from game.common.clock import Clock
from game.common.outages import is_outage
from game.common.public_address import OBSERVED
from game.computer import levels
from game.jobs.claims import claim_due
from game.jobs.uptime import Uptime
from game.models import Installation, Table
from game.services.blocking_table import BlockingTable
from game.store import deadlines
from game.table import autoplay
from game.table.context import CommandContext
from game.table.entries import Entry, Extended

logger = logging.getLogger(__name__)

LEASE: Final = timedelta(seconds=10)
# What a player gets from the site's return, if their deadline passed while it could not be reached.
EXTENSION: Final = timedelta(days=1)
RECONNECTING: Final = timedelta(seconds=10)


def play_overdue(uptime: Uptime, clock: Clock) -> None:
    for stored in claim_due(Table.objects.all(), clock, LEASE):
        uptime.note_working(clock.now())
        try:
            _play(stored, clock, uptime.since)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("A computer's turn at table %s failed.", stored.pk)
    uptime.note_working(clock.now())


def _play(stored: Table, clock: Clock, up_since: datetime) -> None:
    assert stored.due_at
    latest = stored.log.order_by("-version").values_list("created_at", flat=True)[0]
    overdue_at = latest + deadlines.COMPUTERS_OVERDUE_AFTER
    if not stored.deadline and overdue_at > clock.now():
        # A process is playing this turn, at a pace that has outlasted `due_at`.
        Table.objects.filter(pk=stored.pk, due_at=stored.due_at).update(due_at=overdue_at)
        return
    table = BlockingTable(stored, clock)
    # Nobody could have kept a deadline that came back with an older backup.
    up_since = max(up_since, Installation.current().restored_at or up_since)
    # Nobody is watching, or their process would have played, so there are no pauses.
    while table.change(partial(_next_entry, stored.pk, up_since)):
        pass
    deadlines.release(stored.pk, table.state, stored.due_at, clock.now())


def _next_entry(table_id: int, up_since: datetime, context: CommandContext) -> Entry | None:
    state = context.state
    if (deadline := autoplay.unattended_deadline(state)) and deadline <= context.now:
        # After a restart, a live player needs a moment to reconnect.
        was_unreachable = deadline < up_since + (
            timedelta() if state.settings.days else RECONNECTING
        )
        if was_unreachable or OBSERVED.tunnel_problem:
            return Extended(context.now + (EXTENSION if state.settings.days else RECONNECTING))
        return autoplay.out_of_time(state, context.secret)
    if not autoplay.is_due_for_a_person(state):
        return None
    try:
        work = autoplay.work_for_a_worker(state)
        chosen = workers.TURNS.submit(levels.choose, *work).result() if work else None
        return autoplay.next_entry(state, context.secret, chosen)
    except Exception:
        logger.exception("A computer's turn at table %s failed.", table_id)
        return autoplay.next_entry(state, context.secret, autoplay.safe_action(state))
