"""Applies rows of the log to a table's state. The same rows always give the same state."""

from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from typing import Any, Final

from msgspec.structs import replace

from game.engine import match as matches
from game.engine.actions import Action
from game.engine.events import RoundBegan, TurnEnded
from game.table import clocks, entries
from game.table.entries import Dealt, GameEntry, Row, SeatEntry, TableEntry
from game.table.policy import USUAL_CLOCK
from game.table.state import STAND_IN, SeatState, Step, TableState

MISSED_TURNS_TO_LOSE_CONTROL: Final = 2


def replay(rows: Iterable[Row]) -> TableState:
    return reduce(advance, rows, TableState())


def advance(state: TableState, row: Row) -> TableState:
    state = replace(state, version=row.version)
    if isinstance(row.entry, GameEntry):
        state = _play(state, row.entry, row.at)
        return replace(state, game_version=row.version, game_command=row.command, game_time=row.at)
    if isinstance(row.entry, TableEntry):
        return _hosted(_with_time_limit(_change_table(state, row.entry, row.at)))
    changed = _hosted(_change_seats(state, row.entry))
    # The first one back at a game that has rested gets a whole turn.
    return _start_clock(changed, row.at) if state.is_resting and not changed.is_resting else changed


def _play(state: TableState, entry: GameEntry, now: datetime) -> TableState:
    match entry:
        case entries.Dealt():
            return _start_clock(_hosted(_deal(state, entry)), now)
        case entries.Acted(seat, action):
            return _act(state, seat, action, now)
        case entries.Undid(_, restores):
            undone = replace(state, steps=tuple(s for s in state.steps if s.version <= restores))
            return undone if undone.turn == state.turn else _start_clock(undone, now)
        case entries.Stopped(counts):
            match = state.steps[-1].match
            stopped = matches.stop(match) if match.results or counts else (match, ())
            steps = (*state.steps, Step(state.version, None, *stopped))
            return replace(state, steps=steps, ended_early="stopped")


def _act(state: TableState, seat: int, action: Action, now: datetime) -> TableState:
    player = state.seats[seat]
    if player.missed_turns and not state.computer_to_play:
        state = _update(state, [seat], missed_turns=0)
    if player.taken and not player.had_turn:
        state = _update(state, [seat], had_turn=True)
    match, events = matches.act(state.steps[-1].match, action)
    state = replace(state, steps=(*state.steps, Step(state.version, seat, match, events)))
    if match.position.over or any(isinstance(event, TurnEnded) for event in events):
        if player.has_stand_in:
            state = _update(state, [seat], stand_in_turns=player.stand_in_turns + 1)
        return _start_clock(state, now)
    if len(state.steps) > state.progress_steps:
        return replace(state, progress_time=now, progress_steps=len(state.steps))
    return state


def _change_table(state: TableState, entry: TableEntry, now: datetime) -> TableState:  # noqa: C901
    match entry:
        case entries.Opened(kinds, taken, host, settings, table_kind, helped):
            seats = tuple(
                SeatState(kind, number in taken, help=helped.get(number))
                for number, kind in enumerate(kinds)
            )
            return TableState(state.version, table_kind, settings, seats, host, clock_began=now)
        case entries.Configured(settings, new_seats):
            seats = (*state.seats, *[SeatState("human")] * new_seats)
            return replace(state, settings=settings, seats=seats)
        case entries.Stirred(nonce):
            return replace(state, stirred=(*state.stirred, nonce))
        case entries.Listed(listed):
            return replace(state, listed=listed, kind="listed")
        case entries.JoinedClub():
            return replace(state, kind="club")
        case entries.Hinted():
            return state
        case entries.Paced(pace):
            return replace(state, settings=replace(state.settings, pace=pace))
        case entries.Hosted(seat):
            return replace(state, host=seat)
        case entries.Extended(until):
            had_spare_day = state.had_spare_day or clocks.is_a_spare_day(state, until, now)
            return replace(
                state, extended_until=until, extended_at=now, had_spare_day=had_spare_day
            )
        case entries.Rematched():
            ending = state.ended_early if state.phase == "finished" else "abandoned"
            return replace(state, rematched=True, ended_early=ending)
        case entries.Abandoned():
            return replace(state, ended_early="abandoned")
        case entries.Closed():
            return replace(state, ended_early="closed")


def _change_seats(state: TableState, entry: SeatEntry) -> TableState:
    match entry:
        case entries.Sat(seat, nonce):
            return _reseat(state, {seat: SeatState("human", taken=True, nonce=nonce)})
        case entries.Left(seat, also):
            return _leave(state, (seat, *also))
        case entries.Assigned(seat, kind):
            return _reseat(state, {seat: SeatState(kind)})
        case entries.Helped(seat, given):
            return _update(state, [seat], help=given)
        case entries.Swapped(seat, other):
            host = other if state.host == seat else seat if state.host == other else state.host
            state = _reseat(state, {seat: state.seats[other], other: state.seats[seat]})
            return replace(state, host=host)
        case entries.Readied(seat, also):
            return _update(state, (seat, *also), ready=True)
        case entries.TimedOut(seat):
            missed = state.seats[seat].missed_turns + 1
            kind = STAND_IN if missed >= MISSED_TURNS_TO_LOSE_CONTROL else "human"
            return replace(_update(state, [seat], kind=kind, missed_turns=missed), timed_out=True)
        case entries.StoodIn(seats, by, no_show):
            excused = not no_show and by not in seats
            return _update(state, seats, kind=STAND_IN, stand_in_by=by, excused=excused)
        case entries.Promised(seats, by):
            state = _update(state, set(seats).intersection(state.people_in_control), excused=True)
            return _update(state, seats, kind=STAND_IN, stand_in_by=by, promised=True)
        case entries.Admitted(seats, after_leaving) if not state.seats[seats[0]].taken:
            is_late = state.match is not None
            new = SeatState("human", taken=True, joined_late=is_late, forfeited=after_leaving)
            return _reseat(state, {seats[0]: new})
        case entries.Returned(seats) | entries.Admitted(seats):
            # The clock runs on, or giving a seat up and taking it back would be a way to stall.
            return _reseat(state, {seat: _in_control(state.seats[seat]) for seat in seats})


def _leave(state: TableState, seats: tuple[int, ...]) -> TableState:
    if state.match is None:
        return _reseat(state, dict.fromkeys(seats, SeatState("human")))
    leavers = ((seat, state.seats[seat]) for seat in seats if not state.seats[seat].forfeited)
    state = replace(state, leavers=(*state.leavers, *leavers))
    return _reseat(state, dict.fromkeys(seats, SeatState(STAND_IN, forfeited=True)))


def _in_control(seat: SeatState) -> SeatState:
    kept = ("ready", "nonce", "had_turn", "joined_late", "forfeited", "help")
    return SeatState("human", taken=True, **{name: getattr(seat, name) for name in kept})


def _with_time_limit(state: TableState) -> TableState:
    """A table that does not rest always has one."""
    if state.policy.rests or state.settings.clock or state.settings.days:
        return state
    return replace(state, settings=replace(state.settings, clock=USUAL_CLOCK))


def _start_clock(state: TableState, now: datetime) -> TableState:
    if state.is_ladder_game and state.turn in state.people:
        # Even before they play, or else they could deal again until they liked their cards.
        state = _update(state, state.people, had_turn=True)
    return replace(
        state,
        clock_began=now,
        extended_until=None,
        extended_at=None,
        had_spare_day=False,
        timed_out=False,
        progress_time=now,
        progress_steps=len(state.steps),
    )


def _update(state: TableState, seats: Iterable[int], **changes: Any) -> TableState:
    return _reseat(state, {seat: replace(state.seats[seat], **changes) for seat in seats})


def _reseat(state: TableState, changed: dict[int, SeatState]) -> TableState:
    return replace(state, seats=tuple(changed.get(n, seat) for n, seat in enumerate(state.seats)))


def _hosted(state: TableState) -> TableState:
    """When the host stops playing their seat, the role passes to the first person who still is."""
    if not state.policy.has_host:
        return state
    candidates = state.people_in_control or state.people
    return state if state.host in candidates else replace(state, host=next(iter(candidates), None))


def _deal(state: TableState, dealt: Dealt) -> TableState:
    kept = state.players
    match, events = matches.deal(
        dealt.rules, dealt.deck, len(kept), dealt.first, state.match, dealt.fewer_cards
    )
    for action in dealt.actions:
        match, _ = matches.act(match, action)
        events = (RoundBegan(match.position.turn),)
    seats = (
        _in_control(seat) if seat.promised else seat for seat in state.seats if not seat.is_free
    )
    return replace(
        state,
        seats=tuple(replace(seat, ready=False) for seat in seats),
        rated=state.rated or dealt.rated,
        host=None if state.host is None else kept.index(state.host),
        steps=(Step(state.version, None, match, events),),
        dealt_from=tuple(kept),
        nonces=dealt.nonces,
    )
