"""Trains the network for two players who hold back, by self-play up to an ending that is solved.

It starts from the ordinary network, whose own endings were played by guesswork.
"""

import zlib
from typing import Final

import numpy as np

from game.computer.chains import LINKS
from game.computer.expert import ending, network, packed
from game.computer.expert import facts as f
from game.computer.expert.suit_features import CARDS
from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.rules import Rules
from game.engine.view import view
from scripts.training import board as boards
from scripts.training import learner
from scripts.training.board import BOTTOM, EMPTY, HAND, IN_SUIT, SIZE, Board, compiled
from scripts.training.learner import Numbers, Weights
from scripts.training.rounds import LAMBDA

ROUNDS_AT_EACH_RATE: Final = 40_000
RATES: Final = (0.003, 0.0015, 0.0007)
MOST_WORK: Final = 250_000  # An ending that takes more counts as a tie.
ACTIVE_INPUTS: Final = LINKS + f.GENERAL + 8
NOBODY: Final = -1


@compiled
def play_out_the_stock(weights: Weights, seed: int) -> tuple[Numbers, Board, int]:
    """The inputs at the end of each turn, both hands, and the seat that went out if one did."""
    np.random.seed(seed)
    deck, facts = np.random.permutation(CARDS), np.zeros(f.FACTS, np.int64)
    hands, board = np.zeros((2, HAND), np.int8), np.zeros(SIZE, np.int8)
    board[BOTTOM:IN_SUIT] = EMPTY
    for dealt in range(14):
        hands[dealt % 2, deck[dealt]] = 1
    for side in range(4):
        board[deck[14 + side]] = 1
        boards.play(board, deck[14 + side], side)
    stock = deck[18:]
    inputs = np.empty((len(stock), ACTIVE_INPUTS), np.int64)
    for turn in range(len(stock) + 1):
        seat = turn % 2
        boards.take_hand(board, hands[seat])
        if boards.can_go_out(board):
            return inputs[:turn], hands, seat
        if turn < len(stock):
            facts[f.STOCK], facts[f.PLAYERS] = len(stock) - turn, 2
            facts[f.NEXT_HAND] = facts[f.LEAST_HAND] = hands[1 - seat].sum()
            start, board = board, learner.search(weights, board, facts, 0.0).copy()
            inputs[turn] = learner.inputs_of(board, learner.facts_after(facts, start, board))
            hands[seat] = board[:HAND]
            hands[seat, stock[turn]] = 1
    return inputs, hands, NOBODY


@compiled
def learn(weights: Weights, inputs: Numbers, first_seats_share: float, rate: float) -> None:
    targets = [first_seats_share, 1 - first_seats_share]
    for turn in range(len(inputs) - 1, -1, -1):
        before = learner.learn(weights, inputs[turn], targets[turn % 2], rate)
        targets[turn % 2] = LAMBDA * targets[turn % 2] + (1 - LAMBDA) * before


def train(weights: Weights) -> None:
    seen = view(matches.deal(Rules(), DECK, 2, 0)[0], 0)
    for stage, rate in enumerate(RATES):
        for number in range(ROUNDS_AT_EACH_RATE):
            inputs, hands, went_out = play_out_the_stock(
                weights, stage * ROUNDS_AT_EACH_RATE + number
            )
            share = 1.0 - went_out if went_out != NOBODY else solved(ending.Solver(seen), hands)
            learn(weights, inputs, share, rate)
        print(f"{(stage + 1) * ROUNDS_AT_EACH_RATE:,} rounds", flush=True)


def solved(solver: ending.Solver, hands: Board) -> float:
    """Whether the first seat wins. The stock is even, so the turn is theirs."""
    first, second = (packed.of_cards(DECK[card] for card in hand.nonzero()[0]) for hand in hands)
    solver.work_left = MOST_WORK
    try:
        return float(bool(solver.winning_turn(first, second, True)))
    except ending.TooBigError:
        return 0.5


if __name__ == "__main__":
    stored = np.frombuffer(zlib.decompress(network.weights_file("color").read_bytes()), "<f2")
    trained = stored.reshape(-1, network.UNITS).astype(np.float32)
    train(trained)
    network.weights_file("duel").write_bytes(zlib.compress(trained.astype("<f2").tobytes(), 9))
