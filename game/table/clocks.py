"""Moves a deadline by the site's outages, since no clock runs while the site can't take a move."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final, NamedTuple, TypeAlias

from game.table.entries import Extended
from game.table.state import TableState

# Each outage counts for this much longer than it was, while everyone connects again.
TIME_TO_RECONNECT: Final = timedelta(seconds=20)
# What a player has at least, from the site's return, if it was down at a deadline of days.
SPARE_DAY: Final = timedelta(days=1)
# The computers of one site may disagree about the time by this much.
CLOCKS_AGREE_WITHIN: Final = timedelta(minutes=1)
# A process with a player at the table enforces a live clock itself, well within this.
LEFT_TO_THE_SOCKETS: Final = timedelta(seconds=3)


class Period(NamedTuple):
    began: datetime
    ended: datetime


Outages: TypeAlias = Sequence[Period]  # in the order that they ended


def allowing_for(
    outages: Outages,
    wait: Period,
    now: datetime,
    was_extended: bool = False,
    spare: timedelta = timedelta(),
) -> datetime:
    """When the wait ends, if it does not run during an outage.

    `was_extended` means that it already allows for those that were over when it began. If it
    would end during an outage, it ends at least `spare` after that.
    """
    began, due = wait
    if outages and began > now + CLOCKS_AGREE_WITHIN:
        # The computer's clock has been set back since, which is itself stored as an outage.
        began, due, was_extended = outages[-1].ended, outages[-1].ended + (due - began), False
    counted_until = began
    for outage in outages:
        back_at = outage.ended + TIME_TO_RECONNECT
        if outage.began >= due or back_at <= counted_until:
            continue
        if not was_extended or outage.ended > began:
            later = due + (back_at - max(outage.began, counted_until))
            if due <= outage.ended:
                later, spare = max(later, outage.ended + spare), timedelta()
            due = later
        counted_until = back_at
    return due


def extension(state: TableState, outages: Outages, now: datetime) -> Extended | None:
    """The entry that moves the table's deadline, if outages call for one."""
    if state.deadline is None:
        return None
    fair = _from_its_start(state, state.deadline, outages, now)
    return Extended(fair) if fair != state.deadline else None


def is_a_spare_day(state: TableState, until: datetime, now: datetime) -> bool:
    """Whether an extension gives a deadline that has passed about a day. A turn gets that once."""
    return bool(state.deadline and state.deadline <= now) and until - now > 0.95 * SPARE_DAY


def unattended_deadline(state: TableState) -> datetime | None:
    """When a job enforces the clock. If a live table rests, it runs only with a player there."""
    if state.deadline is None or state.settings.days:
        return state.deadline
    if state.policy.rests:
        return None
    if state.extended_until:
        # After an outage nobody may know that the site is back, so it waits as long again for them.
        return state.deadline + min(abs(state.deadline - state.clock_began), SPARE_DAY)
    return state.deadline + LEFT_TO_THE_SOCKETS


def enforced_at(state: TableState, outages: Outages, now: datetime) -> datetime | None:
    """`unattended_deadline`, after any further outages."""
    deadline = unattended_deadline(state)
    return deadline and _from_its_start(state, deadline, outages, now)


def _from_its_start(state: TableState, due: datetime, outages: Outages, now: datetime) -> datetime:
    wait = Period(state.extended_at or state.clock_began, due)
    spare = SPARE_DAY if state.settings.days and not state.had_spare_day else timedelta()
    return allowing_for(outages, wait, now, state.extended_at is not None, spare)
