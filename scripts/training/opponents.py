"""The varied players that Expert trains against. Each plays a whole turn on the board.

The Plugger of `game/computer/yardsticks.py` is left out on purpose, to test Expert against a style
that it has never met.
"""

from typing import Final

import numpy as np

from game.computer.chains import LENGTH
from game.computer.expert.suit_features import CARDS
from scripts.training import board as boards
from scripts.training.board import (
    BOTTOM,
    EMPTY,
    HAND,
    HELD,
    KING,
    LAID,
    LINK,
    TABLE,
    TOP,
    Board,
    compiled,
)

TIPS, SMART, EASY, HOLDS_KINGS, HOARDER, KEEPER, ITSELF = range(7)
BIG_HAND: Final = 8


@compiled
def follow_tips(board: Board, holds_kings: bool, oversight: float) -> None:
    while boards.size(board):
        if np.random.random() >= oversight and boards.move_any(board):
            continue
        best, best_score, side = EMPTY, -1.0, boards.empty_side(board)
        for card in range(CARDS):
            rank = card % LENGTH
            if not board[HELD + card] or (holds_kings and rank == KING):
                continue
            score = -1.0
            if boards.place_for(board, card) != EMPTY:
                score = 1000 + rank
            elif side != EMPTY:
                run = 1
                while run <= rank and board[HAND + LINK[card] - run]:
                    run += 1
                score = np.random.random() if oversight else run * 20 + rank
            if score > best_score:
                best, best_score = card, score
        if best == EMPTY:
            return
        boards.play(board, best, boards.place_for(board, best) if best_score >= 1000 else side)


@compiled
def play_out_jokers(board: Board) -> None:
    """Plays each joker anywhere, and whatever can follow."""
    card, pile = boards.joker_play(board)
    while card != EMPTY:
        boards.play(board, card, pile)
        follow_tips(board, False, 0.0)
        card, pile = boards.joker_play(board)


@compiled
def has_link(cards: Board, link: int) -> bool:
    found = False
    for card in cards:
        found = found or (card != EMPTY and LINK[card] == link)
    return found


@compiled
def keeper_score(board: Board, c: int, builds: bool, stock: int, opponent: int) -> float:
    place = c % LENGTH
    unseen = 2 - board[HAND + c] - board[TABLE + c]
    held_below = board[HAND + c - 1] if place else 0
    unseen_below = 2 - held_below - board[TABLE + c - 1] if place else 0
    opens = place > 0 and has_link(board[BOTTOM:TOP], c - 1)
    if builds:
        bonus = 2 * opens + 2 * (place == 0) + 5 * (held_below > 0) + 5 * (opponent >= BIG_HAND)
        return float(-3.5 + 2 * unseen - 4 * unseen_below + bonus)
    held_above = board[HAND + c + 1]
    unseen_above = 2 - held_above - board[TABLE + c + 1]
    score = 10.5 - 3 * unseen_above + 3 * unseen - 5 * unseen_below - 2 * opens
    is_a_top = has_link(board[TOP : TOP + 8], c)
    return float(score + 4 * is_a_top + 3 * held_above + 4 * held_below + 0.4 * (stock - 17))


@compiled
def keep(board: Board, stock: int, opponent: int, eagerness: float) -> None:
    while boards.size(board):
        if boards.move_any(board):
            continue
        best, best_pile, best_score = EMPTY, EMPTY, -eagerness
        for card in range(CARDS):
            pile = boards.place_for(board, card) if board[HELD + card] else EMPTY
            builds = pile != EMPTY
            if board[HELD + card] and not builds and card % LENGTH != KING:
                pile = boards.empty_side(board)
            if pile != EMPTY:
                score = keeper_score(board, LINK[card], builds, stock, opponent)
                if score > best_score:
                    best, best_pile, best_score = card, pile, score
        if best == EMPTY:
            return
        boards.play(board, best, best_pile)


@compiled
def keep_to_the_end(board: Board, pass_ends_the_round: bool) -> None:
    """With two players and no stock, the other hand is known."""
    theirs = np.zeros(HAND, np.int8)
    theirs[:CARDS] = 1 - board[HELD:CARDS] - board[LAID : LAID + CARDS]
    their_penalty = theirs.sum() + 9 * theirs[KING::LENGTH].sum()
    while boards.size(board) + 9 * board[KING:CARDS:LENGTH].sum() >= their_penalty:
        while boards.move_any(board):
            pass_ends_the_round = False
        best, best_pile, best_score = EMPTY, EMPTY, -1.0 if not pass_ends_the_round else -1e9
        for card in range(CARDS):
            if not board[HELD + card]:
                continue
            pile = boards.place_for(board, card)
            pile = boards.empty_side(board) if pile == EMPTY else pile
            if pile == EMPTY:
                continue
            trial = board.copy()
            boards.play(trial, card, pile)
            boards.take_hand(trial, theirs)
            rank = card % LENGTH
            score = 100.0 * boards.need(trial) + (50 if rank == KING else KING - rank)
            score -= 1e6 * boards.can_go_out(trial)
            if score > best_score:
                best, best_pile, best_score = card, pile, score
        if best == EMPTY:
            return
        boards.play(board, best, best_pile)
        pass_ends_the_round = False
