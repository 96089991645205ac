"""What one player sees, as an array of links, fast enough for millions of rounds.

It has no jokers and no suits. Expert itself plays by the engine, never by this.
"""

from collections.abc import Callable
from typing import Any, Final, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from game.computer.chains import LENGTH, LINKS

Board: TypeAlias = NDArray[np.int8]
Function = TypeVar("Function", bound=Callable[..., Any])

# Counts by link, then each side's bottom link, then each pile's top link with the sides first.
HAND, TABLE, BOTTOM, TOP, SIZE = 0, LINKS, 2 * LINKS, 2 * LINKS + 4, 2 * LINKS + 12
EMPTY: Final = -1
KING: Final = LENGTH - 1


def compiled(function: Function) -> Function:
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy")(function))


@compiled
def size(board: Board) -> int:
    return int(board[HAND:TABLE].sum())


@compiled
def empty_side(board: Board) -> int:
    for side in range(4):
        if board[TOP + side] == EMPTY:
            return side
    return EMPTY


@compiled
def place_for(board: Board, link: int) -> int:
    """A pile that the link builds on, a corner if there is one."""
    for pile in range(7, -1, -1):
        top = board[TOP + pile]
        if (pile >= 4 and top == EMPTY) if link % LENGTH == KING else top == link + 1:
            return pile
    return EMPTY


@compiled
def play(board: Board, link: int, pile: int) -> None:
    if pile < 4 and board[TOP + pile] == EMPTY:
        board[BOTTOM + pile] = link
    board[TOP + pile] = link
    board[HAND + link] -= 1
    board[TABLE + link] += 1


@compiled
def move(board: Board, side: int) -> bool:
    """Moves the side's pile, if it can go anywhere."""
    pile = EMPTY if board[BOTTOM + side] == EMPTY else place_for(board, board[BOTTOM + side])
    if pile != EMPTY:
        board[TOP + pile] = board[TOP + side]
        board[TOP + side] = board[BOTTOM + side] = EMPTY
    return pile != EMPTY


@compiled
def move_any(board: Board) -> bool:
    return move(board, 0) or move(board, 1) or move(board, 2) or move(board, 3)


@compiled
def buildable(board: Board) -> int:
    """The highest link in hand that builds."""
    for place in range(KING, -1, -1):
        for link in (place, LENGTH + place):
            if board[HAND + link] and place_for(board, link) != EMPTY:
                return link
    return EMPTY


@compiled
def need(board: Board) -> int:
    total = 0
    for c in range(LINKS):
        if c % LENGTH != KING:
            above = board[HAND + c + 1] + board[TABLE + c + 1]
            total += max(0, board[HAND + c] + board[TABLE + c] - above)
    return total


@compiled
def can_go_out(board: Board) -> bool:
    if need(board) > 4:
        return False
    trial = board.copy()
    while size(trial) and empty_side(trial) == EMPTY and not move_any(trial):
        link = buildable(trial)
        if link == EMPTY:
            return False
        play(trial, link, place_for(trial, link))
    return True


@compiled
def may_stop(board: Board, must_play: int) -> bool:
    """`must_play` is 0 for none, 1 for kings and 2 for cards."""
    if must_play == 2 and size(board):
        return empty_side(board) == EMPTY and buildable(board) == EMPTY
    return not (must_play and board[HAND + KING] + board[HAND + LENGTH + KING])
