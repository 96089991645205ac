"""Duplicate deals: each is played once from every seat, so that luck of the cards cancels."""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.arena.entrants import EntrantError, entrant
from game.engine import shuffle
from game.engine.rules import Rules
from game.table.entries import Acted, Dealt, Entry, Opened, Row, Settings
from game.table.reducer import advance
from game.table.state import TableState

MOST_ROUNDS: Final = 2000
Z_95: Final = 1.96


@dataclass(frozen=True)
class Outcome:
    """Of one deal, for each entrant."""

    shares: list[float]
    turn_seconds: list[list[float]]


def play_match(
    names: Sequence[str], rules: Rules, deal: str, turn_seconds: Sequence[list[float]] = ()
) -> TableState:
    """Adds the CPU time of each seat's turns to its list in `turn_seconds`, if there is one."""
    state, thinking = TableState(), 0.0
    seats = range(len(names))
    entry: Entry = Opened(
        tuple("human" for _ in names), tuple(seats), 0, Settings(rules, undo="off")
    )
    while (state := advance(state, Row(state.version + 1, entry))).phase != "finished":
        if isinstance(entry, Acted) and state.turn != entry.seat and turn_seconds:
            turn_seconds[entry.seat].append(thinking)
            thinking = 0.0
        if (seat := state.turn) is None:
            entry = _deal(state, rules, deal)
        else:
            began = time.process_time()
            entry = Acted(seat, entrant(names[seat])(state, seat, deal))
            thinking += time.process_time() - began
    if isinstance(entry, Acted) and turn_seconds:
        turn_seconds[entry.seat].append(thinking)
    return state


def play_from_every_seat(names: Sequence[str], rules: Rules, deal: str) -> Outcome:
    """A shared win is shared out."""
    count = len(names)
    outcome = Outcome([0.0] * count, [[] for _ in names])
    for shift in range(count):
        order = [(seat + shift) % count for seat in range(count)]
        seconds = [outcome.turn_seconds[each] for each in order]
        winners = play_match([names[each] for each in order], rules, deal, seconds).winners or ()
        for seat in winners:
            outcome.shares[order[seat]] += 1 / len(winners) / count
    return outcome


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The mean, and half its 95% interval. Deals are independent, and the games of one are not."""
    mean = statistics.fmean(shares)
    if mean in (0, 1):
        return mean, 3 / len(shares)  # a clean sweep has no spread, but is not a certainty
    return mean, Z_95 * statistics.stdev(shares) / math.sqrt(len(shares))


def _deal(state: TableState, rules: Rules, deal: str) -> Dealt:
    number = state.match.round + 1 if state.match else 1
    if number > MOST_ROUNDS:
        raise EntrantError(f"A match between these players was not over in {MOST_ROUNDS} rounds.")
    first = state.match.next_starter if state.match else 0
    return Dealt(rules, shuffle.shuffled(deal, number, (), rules.deck), first, ())
