"""The networks and their search, compiled. They mirror `game/computer/expert`."""

from typing import Final, TypeAlias

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from game.computer.chains import LENGTH, LINKS
from game.computer.expert import facts as f
from game.computer.expert import features, suit_features
from game.computer.expert.network import UNITS
from game.computer.expert.suit_features import CARDS, CORNER_TOP, SIDE_BOTTOM, SIDE_TOP
from scripts.training import board as boards
from scripts.training.board import (
    BOTTOM,
    CARD_OF,
    EMPTY,
    HAND,
    HELD,
    IN_SUIT,
    JOKER,
    LAID,
    LINK,
    SIZE,
    TABLE,
    Board,
    compiled,
)

# A row for each input, and then the output's.
Weights: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.int64]

# Narrower than the site's search, for speed.
WIDTH: Final = 3
MOST_CHILDREN: Final = 160
STEPS_WITHOUT_GAIN: Final = 2

register_jitable(f.general_features)
register_jitable(suit_features.kind_of)
link_inputs = compiled(features.active_inputs)
suit_inputs = compiled(suit_features.active_inputs)


@compiled
def inputs_of(board: Board, facts: Numbers) -> list[int]:
    if board[IN_SUIT]:
        places = np.empty(CARDS, np.int64)
        for card in range(CARDS):
            places[card] = board[HELD + card] + 2 * board[LAID + card]
        for end in range(12):
            if board[BOTTOM + end] != EMPTY:
                places[board[BOTTOM + end]] |= (SIDE_BOTTOM, SIDE_TOP, CORNER_TOP)[end // 4]
        return suit_inputs(places, facts)  # type: ignore[arg-type]
    counts = np.zeros((3, LINKS), np.int64)
    for c in range(LINKS):
        counts[0, c], counts[1, c] = board[TABLE + c], board[HAND + c]
    for side in range(4):
        if board[BOTTOM + side] != EMPTY:
            counts[2, LINK[board[BOTTOM + side]]] += 1
    return link_inputs(counts[0], counts[1], counts[2], facts)  # type: ignore[arg-type]


@compiled
def forward(weights: Weights, inputs: list[int], sums: Weights) -> float:
    sums[:] = 0
    for each in inputs:
        row = weights[each]
        for unit in range(UNITS):
            sums[unit] += row[unit]
    total, output = 0.0, weights[-1]
    for unit in range(UNITS):
        total += max(sums[unit], 0) * output[unit]
    return float(1 / (1 + np.exp(-total)))


@compiled
def learn(weights: Weights, inputs: list[int], target: float, rate: float) -> float:
    """One step down the log loss. Returns the value before it."""
    sums, steps = np.empty(UNITS, np.float32), np.zeros(UNITS, np.float32)
    before, output = forward(weights, inputs, sums), weights[-1]
    for unit in range(UNITS):
        if sums[unit] > 0:
            steps[unit] = rate * (target - before) * output[unit]
            output[unit] += 0.2 * rate * (target - before) * sums[unit]
    for each in inputs:
        row = weights[each]
        for unit in range(UNITS):
            row[unit] += steps[unit]
    return before


@compiled
def facts_after(facts: Numbers, start: Board, board: Board) -> Numbers:
    after = facts.copy()
    after[f.PLAYED] |= boards.size(board) < boards.size(start)
    after[f.JOKERS_HELD] = board[JOKER]
    if facts[f.PASSES_LEFT] and (board != start).any():
        after[f.PASSES_LEFT] = 0
    return after


@compiled
def fingerprint(board: Board) -> int:
    """The same however the piles are ordered."""
    total = 0
    for c in range(LINKS):
        total = (total * 5 + board[TABLE + c]) & 0xFFFFFFFFFFFFFF
    for end in range(12 if board[IN_SUIT] else 4):
        card = board[BOTTOM + end]
        name = card if board[IN_SUIT] or card == EMPTY else LINK[card]
        total += (name + 2 + 60 * (end // 4)) ** 4 * 1_000_000_007
    return int(total + board[JOKER])


@compiled
def is_worth_naming(board: Board, card: int) -> bool:
    """Whether a joker under this name would let a card or a pile follow."""
    if card % LENGTH == 0:
        return False
    for side in range(4):
        if board[BOTTOM + side] != EMPTY and LINK[board[BOTTOM + side]] == LINK[card] - 1:
            return True
    return bool(board[HAND + LINK[card] - 1])


@compiled
def keep_if_new(children: Board, prints: Numbers, count: int) -> int:
    """Counts the child that has just been written, unless an earlier one is like it."""
    prints[count] = fingerprint(children[count])
    for earlier in range(count):
        if prints[earlier] == prints[count]:
            return count
    return min(count + 1, MOST_CHILDREN - 1)


@compiled
def expand(beam: Board, children: Board) -> int:
    """Every different position that is one action on from the beam. Returns how many."""
    count, prints = 0, np.empty(MOST_CHILDREN, np.int64)
    for parent in beam:
        side, in_suit = boards.empty_side(parent), parent[IN_SUIT]
        for card in range(CARDS):
            is_name = parent[JOKER] and (in_suit or CARD_OF[LINK[card]] == card)
            if not parent[HELD + card] and not is_name:
                continue
            fills = parent[HELD + card] or card == 0 or is_worth_naming(parent, card)
            for pile in (
                boards.place_for(parent, card),
                boards.place_for(parent, card, 4) if in_suit else EMPTY,
                side if fills else EMPTY,
            ):
                if pile != EMPTY:
                    children[count] = parent
                    boards.play(children[count], card, pile)
                    count = keep_if_new(children, prints, count)
        for choice in range(8 if in_suit else 4):
            children[count] = parent
            if boards.move(children[count], choice % 4, 8 if choice < 4 else 4):
                count = keep_if_new(children, prints, count)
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
            if not boards.size(children[n]) and not (facts[f.PLAY_ON] and facts[f.STOCK]):
                return np.copy(children[n])
            inputs = inputs_of(children[n], facts_after(facts, start, children[n]))
            values[n] = forward(weights, inputs, sums) + noise * np.random.random()
            if values[n] > best_value and boards.may_stop(children[n], facts[f.MUST_PLAY]):
                best, best_value, fruitless = children[n].copy(), values[n], 0
        count = expand(children[np.argsort(-values)[:WIDTH]], children)
    return best
