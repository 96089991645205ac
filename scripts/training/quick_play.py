"""Learns the scores of `game/computer/expert/quick_play.py`, by policy gradient in self-play."""

import zlib
from typing import Any, Final, TypeAlias

import numpy as np
from numba import types
from numba.extending import overload_method, register_jitable
from numpy.typing import NDArray

from game.computer.expert import packed, quick_play
from game.computer.expert.packed import ONE_OF_EACH, SIDES, building, can_lay, minus, need, plus
from game.computer.expert.quick_play import EDGES, PHASES, ROW, ROWS_IN_A_PHASE, WINDOWS, cost, rows
from scripts.training.board import compiled

Floats: TypeAlias = NDArray[np.float64]

ROUNDS_AT_EACH_RATE: Final = 2_000_000
RATES: Final = (0.2, 0.12, 0.07, 0.04, 0.025)
# The number of players, and whether they must play every card that they can.
TABLES: Final = (*[(4, 0)] * 9, (3, 0), (3, 0), (5, 0), *[(2, 1)] * 3, (4, 1))
STEPS_IN_A_UNIT: Final = 10  # of a score, as it is stored
SCORES: Final = PHASES * ROWS_IN_A_PHASE * ROW
# While it is learned, a score is its own weight plus one that every row of its phase shares.
SHARED: Final = (
    SCORES + np.arange(SCORES) // (ROWS_IN_A_PHASE * ROW) * ROW + np.arange(SCORES) % ROW
)
LINKS: Final = np.array(packed.LINKS)
SHIFTS: Final = np.array([link.bit_length() - 3 for link in packed.LINKS])
WINDOW_NUMBERS: Final = np.array(quick_play.WINDOW_NUMBERS)
STOP: Final = 0

for function in (plus, minus, need, building, can_lay, cost, rows):
    register_jitable(function)


@overload_method(types.Integer, "bit_count")  # type: ignore[untyped-decorator, unused-ignore]
def _bit_count(number: Any) -> Any:
    def count(number: Any) -> Any:
        found = 0
        while number:
            number, found = number & (number - 1), found + 1
        return found

    return count


@compiled
def choose(
    weights: Floats,
    table: int,
    hand: int,
    cards: int,
    places: tuple[int, int, int, int],
    seat: int,
    slopes: list[tuple[int, int, float]],
) -> int:
    """One of `cards`, or `STOP`, by a softmax. Adds the gradient of that choice to `slopes`."""
    row, stop = places[0], 0.0
    if row >= quick_play.FIRST_ROW_THAT_MAY_STOP:
        for place in places[1:]:
            stop += weights[place] + weights[SHARED[place]]
        stop = np.exp(stop)
    options, total = [], stop
    for link in range(len(LINKS)):
        if cards & LINKS[link]:
            shift = SHIFTS[link]
            place = row + WINDOW_NUMBERS[((table | EDGES) >> shift & 63) << 6 | hand >> shift & 63]
            options.append((LINKS[link], place, np.exp(weights[place] + weights[SHARED[place]])))
            total += options[-1][2]
    chosen, luck = STOP, np.random.random() * total
    for card, place, odds in options:
        if 0 <= luck < odds:
            chosen = card
        luck -= odds
        slopes.append((seat, place, (chosen == card) - odds / total))
    for place in places[1:]:
        slopes.append((seat, place, 0.1 * ((chosen == STOP) - stop / total)))
    return chosen


@compiled
def play_round(weights: Floats, rate: float) -> None:
    players, must_play = TABLES[np.random.randint(len(TABLES))]
    patience = quick_play.NO_PATIENCE if must_play else quick_play.ENDLESS_PATIENCE
    deck, hands = np.random.permutation(np.repeat(LINKS, 2)), np.zeros(players, np.int64)
    left, table, seat, passes = len(deck) - 7 * players - SIDES, 0, 0, 0
    for dealt in range(7 * players):
        hands[dealt % players] = plus(hands[dealt % players], deck[left + SIDES + dealt])
    for card in deck[left : left + SIDES]:
        table = plus(table, card)

    slopes = [(0, 0, 0.0)]
    while passes < players and not can_lay(table, hands[seat]):
        hand, least = hands[seat], 99
        for other in range(1, players):
            least = min(least, hands[(seat + other) % players].bit_count())
        own_need, time_left = need(plus(table, hand)), left if left else passes - players
        while hand:
            has_laid, has_a_side = hand != hands[seat], need(table) < SIDES
            cards = hand & ONE_OF_EACH if has_a_side else hand & building(table)
            if not cards:
                break
            places = rows(hand, own_need, least, time_left, has_laid, has_a_side, patience)
            card = choose(weights, table, hand, cards, places, seat, slopes)
            if card == STOP:
                break
            table, hand = plus(table, card), minus(hand, card)
        passes = 0 if left or hand != hands[seat] else passes + 1
        if left:
            left -= 1
            hand = plus(hand, deck[left])
        hands[seat], seat = hand, (seat + 1) % players

    if passes < players:
        hands[seat] = 0
    costs = np.array([cost(int(hand)) for hand in hands])
    winners = costs == costs.min()
    gains = winners / winners.sum() - 1 / players
    for seat, place, slope in slopes:
        step = rate * gains[seat] * slope
        weights[SHARED[place]] += step if place % ROW < WINDOWS else 2 * step
        weights[place] += step / 2


@compiled
def train() -> Floats:
    np.random.seed(0)
    weights = np.zeros(SCORES + PHASES * ROW)
    for rate in RATES:
        for _ in range(ROUNDS_AT_EACH_RATE):
            play_round(weights, rate)
    return np.asarray(weights[:SCORES] + weights[SHARED])


if __name__ == "__main__":
    stored = np.clip(np.round(STEPS_IN_A_UNIT * train()), -127, 127).astype(np.int8)
    quick_play.SCORES_FILE.write_bytes(zlib.compress(stored.tobytes(), 9))
