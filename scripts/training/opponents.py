"""The varied players that Expert trains against. Each plays a whole turn on the board."""

from typing import Final

import numpy as np

from game.computer.chains import LENGTH, LINKS
from scripts.training import board as boards
from scripts.training.board import BOTTOM, EMPTY, HAND, KING, TABLE, TOP, Board, compiled

TIPS, SMART, EASY, HOLDS_KINGS, HOARDER, KEEPER, ITSELF = range(7)
BIG_HAND: Final = 8


@compiled
def follow_tips(board: Board, holds_kings: bool, oversight: float) -> None:
    while boards.size(board):
        if np.random.random() >= oversight and boards.move_any(board):
            continue
        best, best_score, side = EMPTY, -1.0, boards.empty_side(board)
        for link in range(LINKS):
            place = link % LENGTH
            if not board[HAND + link] or (holds_kings and place == KING):
                continue
            score = -1.0
            if boards.place_for(board, link) != EMPTY:
                score = 1000 + place
            elif side != EMPTY:
                run = 1
                while run <= place and board[HAND + link - run]:
                    run += 1
                score = np.random.random() if oversight else run * 20 + place
            if score > best_score:
                best, best_score = link, score
        if best == EMPTY:
            return
        boards.play(board, best, boards.place_for(board, best) if best_score >= 1000 else side)


@compiled
def keeper_score(board: Board, c: int, builds: bool, stock: int, opponent: int) -> float:
    place = c % LENGTH
    unseen = 2 - board[HAND + c] - board[TABLE + c]
    held_below = board[HAND + c - 1] if place else 0
    unseen_below = 2 - held_below - board[TABLE + c - 1] if place else 0
    opens = place > 0 and bool((board[BOTTOM:TOP] == c - 1).any())
    if builds:
        bonus = 2 * opens + 2 * (place == 0) + 5 * (held_below > 0) + 5 * (opponent >= BIG_HAND)
        return float(-3.5 + 2 * unseen - 4 * unseen_below + bonus)
    held_above = board[HAND + c + 1]
    unseen_above = 2 - held_above - board[TABLE + c + 1]
    score = 10.5 - 3 * unseen_above + 3 * unseen - 5 * unseen_below - 2 * opens
    return float(
        score + 4 * (board[TOP:] == c).any() + 3 * held_above + 4 * held_below + 0.4 * (stock - 17)
    )


@compiled
def keep(board: Board, stock: int, opponent: int, eagerness: float) -> None:
    while boards.size(board):
        if boards.move_any(board):
            continue
        best, best_pile, best_score = EMPTY, EMPTY, -eagerness
        for link in range(LINKS):
            pile = boards.place_for(board, link) if board[HAND + link] else EMPTY
            builds = pile != EMPTY
            if board[HAND + link] and not builds:
                pile = boards.empty_side(board)
            if pile != EMPTY:
                score = keeper_score(board, link, builds, stock, opponent)
                if score > best_score:
                    best, best_pile, best_score = link, pile, score
        if best == EMPTY:
            return
        boards.play(board, best, best_pile)


@compiled
def keep_to_the_end(board: Board, pass_ends_the_round: bool) -> None:
    """With two players and no stock, the other hand is known."""
    theirs = 2 - board[HAND:TABLE] - board[TABLE:BOTTOM]
    their_penalty = theirs.sum() + 9 * (theirs[KING] + theirs[LENGTH + KING])
    while boards.size(board) + 9 * (board[KING] + board[LENGTH + KING]) >= their_penalty:
        while boards.move_any(board):
            pass_ends_the_round = False
        best, best_pile, best_score = EMPTY, EMPTY, -1.0 if not pass_ends_the_round else -1e9
        for link in range(LINKS):
            pile = boards.place_for(board, link)
            pile = boards.empty_side(board) if pile == EMPTY else pile
            if not board[HAND + link] or pile == EMPTY:
                continue
            trial = board.copy()
            boards.play(trial, link, pile)
            trial[HAND:TABLE] = theirs
            place = link % LENGTH
            score = 100.0 * boards.need(trial) + (50 if place == KING else KING - place)
            score -= 1e6 * boards.can_go_out(trial)
            if score > best_score:
                best, best_pile, best_score = link, pile, score
        if best == EMPTY:
            return
        boards.play(board, best, best_pile)
        pass_ends_the_round = False
