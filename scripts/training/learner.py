"""The network and its search, compiled. They mirror `game/computer/expert`."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.computer.chains import LINKS
from game.computer.expert import features
from game.computer.expert.features import INPUTS, MUST_PLAY, PASSES_LEFT, PLAYED
from game.computer.expert.network import UNITS
from scripts.training import board as boards
from scripts.training.board import BOTTOM, EMPTY, HAND, SIZE, TABLE, Board, compiled

Weights: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.int64]

# Narrower than the site's search, for speed.
WIDTH: Final = 3
MOST_CHILDREN: Final = 160
STEPS_WITHOUT_GAIN: Final = 2

active_inputs = compiled(features.active_inputs)


@compiled
def inputs_of(board: Board, facts: Numbers) -> list[int]:
    counts = np.zeros((3, LINKS), np.int64)
    for c in range(LINKS):
        counts[0, c], counts[1, c] = board[TABLE + c], board[HAND + c]
    for side in range(4):
        if board[BOTTOM + side] != EMPTY:
            counts[2, board[BOTTOM + side]] += 1
    return active_inputs(counts[0], counts[1], counts[2], facts)  # type: ignore[arg-type]


@compiled
def forward(weights: Weights, inputs: list[int], sums: Weights) -> float:
    sums[:] = 0
    for each in inputs:
        row = weights[each]
        for unit in range(UNITS):
            sums[unit] += row[unit]
    total = 0.0
    for unit in range(UNITS):
        total += max(sums[unit], 0) * weights[INPUTS, unit]
    return float(1 / (1 + np.exp(-total)))


@compiled
def learn(weights: Weights, inputs: list[int], target: float, rate: float) -> float:
    """One step down the log loss. Returns the value before it."""
    sums, steps = np.empty(UNITS, np.float32), np.zeros(UNITS, np.float32)
    before = forward(weights, inputs, sums)
    for unit in range(UNITS):
        if sums[unit] > 0:
            steps[unit] = rate * (target - before) * weights[INPUTS, unit]
            weights[INPUTS, unit] += 0.2 * rate * (target - before) * sums[unit]
    for each in inputs:
        row = weights[each]
        for unit in range(UNITS):
            row[unit] += steps[unit]
    return before


@compiled
def facts_after(facts: Numbers, start: Board, board: Board) -> Numbers:
    after = facts.copy()
    after[PLAYED] |= boards.size(board) < boards.size(start)
    if (board != start).any():
        after[PASSES_LEFT] = 0
    return after


@compiled
def fingerprint(board: Board) -> int:
    """The same however the piles are ordered."""
    total = 0
    for c in range(LINKS):
        total = (total * 3 + board[HAND + c]) % 1_000_000_007
    for side in range(4):
        total += (board[BOTTOM + side] + 2) ** 3 * 1_000_000_007
    return int(total)


@compiled
def expand(beam: Board, children: Board) -> int:
    """Every different position that is one action on from the beam. Returns how many."""
    count, prints = 0, np.empty(MOST_CHILDREN, np.int64)
    for parent in beam:
        side = boards.empty_side(parent)
        for action in range(2 * LINKS + 4):
            link = action % LINKS
            if action >= 2 * LINKS:
                children[count] = parent
                if not boards.move(children[count], link):
                    continue
            elif not parent[HAND + link]:
                continue
            else:
                pile = side if action >= LINKS else boards.place_for(parent, link)
                if pile == EMPTY:
                    continue
                children[count] = parent
                boards.play(children[count], link, pile)
            prints[count] = fingerprint(children[count])
            if count < MOST_CHILDREN - 1 and prints[count] not in prints[:count]:
                count += 1
    return count


@compiled
def search(weights: Weights, start: Board, facts: Numbers, noise: float) -> Board:
    """The best position in which the turn could end."""
    sums, children = np.empty(UNITS, np.float32), np.empty((MOST_CHILDREN, SIZE), np.int8)
    best, best_value, count, fruitless = start, -1.0, 1, 0
    children[0] = start
    while count and (fruitless < STEPS_WITHOUT_GAIN or best_value < 0):
        values = np.empty(count)
        fruitless += 1
        for n in range(count):
            inputs = inputs_of(children[n], facts_after(facts, start, children[n]))
            values[n] = forward(weights, inputs, sums) + noise * np.random.random()
            if values[n] > best_value and boards.may_stop(children[n], facts[MUST_PLAY]):
                best, best_value, fruitless = children[n].copy(), values[n], 0
        count = expand(children[np.argsort(-values)[:WIDTH]], children)
    return best
