"""Plays rounds under varied rules against varied players, and learns from each by TD(λ)."""

from typing import Final

import numpy as np

from game.computer.expert import facts as f
from game.computer.expert.suit_features import CARDS
from scripts.training import board as boards
from scripts.training import learner, opponents, rewards
from scripts.training.board import (
    BOTTOM,
    EMPTY,
    HAND,
    IN_SUIT,
    JOKER,
    LAID_JOKERS,
    SIZE,
    Board,
    compiled,
)
from scripts.training.learner import Numbers, Weights
from scripts.training.opponents import EASY, HOARDER, HOLDS_KINGS, ITSELF, KEEPER, SMART, TIPS

LAMBDA: Final = 0.6
MOST_TURNS: Final = 400
POOL: Final = (*[TIPS] * 5, *[SMART] * 2, EASY, HOLDS_KINGS, HOARDER, *[KEEPER] * 5, *[ITSELF] * 5)
PLAYER_COUNTS: Final = (2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6)


@compiled
def choose_rules() -> tuple[Numbers, int, int]:
    """The facts that last a round, the size of a hand, and the number of jokers."""
    facts, hand_size, chance = np.zeros(f.FACTS, np.int64), 7, np.random.random()
    facts[f.PLAYERS] = PLAYER_COUNTS[np.random.randint(len(PLAYER_COUNTS))]
    if chance < 0.1:
        facts[f.MUST_PLAY] = 2
    elif chance < 0.14:
        facts[f.DRAW] = 1
    elif chance < 0.18:
        facts[f.PLAY_ON], hand_size = 1, 4
    elif chance < 0.23:
        facts[f.MUST_PLAY], facts[f.PLAY_ON] = np.random.randint(3), np.random.random() < 0.2
        facts[f.DRAW] = np.random.randint(4)
        hand_size = min(np.random.randint(4, 11), 47 // facts[f.PLAYERS])
    if np.random.random() < 0.2:
        facts[f.AIM] = np.random.randint(1, 4)
    return facts, hand_size, 2 * (np.random.random() < 0.1)


@compiled
def shuffle(jokers: int, dealt: int) -> Numbers:
    """A deck with no joker among the four cards for the sides, which follow those dealt."""
    deck = np.minimum(np.random.permutation(CARDS + jokers), JOKER)
    while (deck[dealt : dealt + 4] == JOKER).any():
        np.random.shuffle(deck)
    return deck


@compiled
def take_turn(style: int, board: Board, facts: Numbers, eagerness: float) -> None:
    if style == KEEPER and facts[f.PLAYERS] == 2 and not facts[f.STOCK]:
        opponents.keep_to_the_end(board, facts[f.PASSES_LEFT] == 1)
    elif style == KEEPER or (style == HOARDER and facts[f.STOCK] > 8):
        opponents.keep(
            board, facts[f.STOCK], facts[f.LEAST_HAND], eagerness - 6 * (style == HOARDER)
        )
    else:
        opponents.follow_tips(
            board, style == HOLDS_KINGS and facts[f.STOCK] > 0, 0.4 * (style == EASY)
        )
    if not boards.may_stop(board, facts[f.MUST_PLAY]):
        opponents.follow_tips(board, False, 0.0)
    is_nearly_out = boards.size(board) <= board[JOKER] + 1
    if is_nearly_out or not facts[f.STOCK] or facts[f.MUST_PLAY] == 2:
        opponents.play_out_jokers(board)


@compiled
def play_round(weights: Weights, rate: float, in_suit: bool) -> tuple[Numbers, int, float]:  # noqa: C901
    """Seat 0 is always the learner. Returns the rules, the next seat's style and the reward."""
    facts, hand_size, jokers = choose_rules()
    players = facts[f.PLAYERS]
    deck = shuffle(jokers, players * hand_size)
    totals, limit = rewards.choose_match(facts[f.AIM], players)
    styles = np.full(players, POOL[np.random.randint(len(POOL))])
    if np.random.random() < 0.4:
        styles = np.array([POOL[np.random.randint(len(POOL))] for _ in range(players)])
    styles[0] = ITSELF
    eagerness = np.random.normal(0, 3) if np.random.random() < 0.4 else 0.0
    noise = 0.03 if np.random.random() < 0.15 else 0.0

    hands, board = np.zeros((players, HAND), np.int8), np.zeros(SIZE, np.int8)
    board[BOTTOM:IN_SUIT], board[IN_SUIT] = EMPTY, in_suit
    for dealt in range(players * hand_size):
        hands[dealt // hand_size, deck[dealt]] += 1
    drawn = players * hand_size + 4
    for side in range(4):
        board[deck[drawn - 4 + side]] = 1
        boards.play(board, deck[drawn - 4 + side], side)

    seat, passes, fines = np.random.randint(players), 0, np.zeros(players, np.int64)
    # Typed by its first element, which is never learned from.
    seen = [(-1, learner.inputs_of(board * 0, facts))]
    per_draw, draws_first = 1 + facts[f.DRAW] // 2, facts[f.DRAW] % 2
    due, acted, played = per_draw * draws_first, False, False
    for _ in range(MOST_TURNS):
        for _ in range(min(due, len(deck) - drawn)):
            hands[seat, deck[drawn]] += 1
            drawn, acted = drawn + 1, True
        stock, sizes = len(deck) - drawn, hands.sum(axis=1)
        sizes[seat] = 99
        boards.take_hand(board, hands[seat])
        facts[f.STOCK], facts[f.NEXT_HAND] = stock, sizes[(seat + 1) % players]
        facts[f.LEAST_HAND], facts[f.PLAYED] = sizes.min(), played
        facts[f.PASSES_LEFT] = 0 if acted or stock else players - passes
        facts[f.JOKERS_UNSEEN] = jokers - board[JOKER] - board[LAID_JOKERS]
        rewards.note_standing(facts, totals, limit, seat)
        start, style, plays_on = board.copy(), styles[seat], facts[f.PLAY_ON] and stock > 0
        if style not in (TIPS, EASY) and not plays_on and boards.can_go_out(board):
            hands[seat] = 0
            break
        if style == ITSELF:
            board = learner.search(weights, start, facts, noise).copy()
            if boards.size(board) or plays_on:
                after = learner.facts_after(facts, start, board)
                seen.append((seat, learner.inputs_of(board, after)))
        else:
            take_turn(style, board, facts, eagerness)
        hands[seat] = board[:HAND]
        played |= boards.size(board) < boards.size(start)
        acted |= bool((board != start).any())
        if not boards.size(board):
            if not plays_on:
                break
            due = 1
            continue
        for _ in range(0 if draws_first else min(per_draw, stock)):
            hands[seat, deck[drawn]] += 1
            drawn, acted = drawn + 1, True
        fines[seat] += stock > 0 and not played
        passes = 0 if acted else passes + 1
        if passes == players:
            break
        seat, due, acted, played = (seat + 1) % players, per_draw * draws_first, False, False

    targets = rewards.rewards(hands, facts[f.AIM], fines, totals, limit)
    outcome = targets[0]
    for mover, inputs in seen[:0:-1]:
        before = learner.learn(weights, inputs, targets[mover], rate)
        targets[mover] = LAMBDA * targets[mover] + (1 - LAMBDA) * before
    facts[f.JOKERS_HELD] = jokers
    return facts, styles[1], outcome


@compiled
def play_rounds(weights: Weights, count: int, rate: float, in_suit: bool, seed: int) -> Weights:
    """Returns wins and rounds for two players with no other house rule, by the opponent's style."""
    np.random.seed(seed)
    tally = np.zeros((2, ITSELF + 1), np.float32)
    for _ in range(count):
        facts, style, outcome = play_round(weights, rate, in_suit)
        if facts[f.PLAYERS] == 2 and not facts[f.MUST_PLAY :].any():
            tally[0, style] += outcome
            tally[1, style] += 1
    return tally
