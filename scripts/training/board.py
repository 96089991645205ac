"""What one player sees, as an array of numbers, fast enough for millions of rounds.

A card is its place in `DECK`. Expert itself plays by the engine, never by this.
"""

from collections.abc import Callable
from typing import Any, Final, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from game.computer.chains import LENGTH, LINKS
from game.computer.expert import suit_features
from game.computer.expert.suit_features import CARDS

Board: TypeAlias = NDArray[np.int8]
Function = TypeVar("Function", bound=Callable[..., Any])

# The hand: a flag for each card, then the number of jokers, then the same cards counted by link.
HELD, JOKER, HAND = 0, CARDS, CARDS + 1
# The table: a flag for each card, the number of jokers, and counts by link with the jokers' names.
LAID, LAID_JOKERS, TABLE = HAND + LINKS, HAND + LINKS + CARDS, 2 * HAND + LINKS
# Each side's bottom card, each pile's top card with the sides first, and the rule for corners.
BOTTOM = TABLE + LINKS
TOP, IN_SUIT, SIZE = BOTTOM + 4, BOTTOM + 12, BOTTOM + 13

EMPTY: Final = -1
KING: Final = LENGTH - 1
LINK: Final = np.array(suit_features.LINK)
CARD_OF: Final = np.array([suit_features.LINK.index(link) for link in range(LINKS)])


def compiled(function: Function) -> Function:
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy")(function))


@compiled
def size(board: Board) -> int:
    return int(board[JOKER:LAID].sum())


@compiled
def take_hand(board: Board, hand: Board) -> None:
    """`hand` is laid out like the start of a board, up to `HAND`."""
    board[:HAND] = hand
    board[HAND:LAID] = 0
    for card in range(CARDS):
        board[HAND + LINK[card]] += hand[card]


@compiled
def empty_side(board: Board) -> int:
    for side in range(4):
        if board[TOP + side] == EMPTY:
            return side
    return EMPTY


@compiled
def place_for(board: Board, card: int, piles: int = 8) -> int:
    """A pile that the card builds on, a corner if there is one. With `piles` 4, only a side."""
    for pile in range(piles - 1, -1, -1):
        top = board[TOP + pile]
        if card % LENGTH == KING or top == EMPTY:
            fits = card % LENGTH == KING and top == EMPTY and pile >= 4
        elif pile >= 4 and board[IN_SUIT]:
            fits = top == card + 1
        else:
            fits = LINK[top] == LINK[card] + 1
        if fits:
            return pile
    return EMPTY


@compiled
def play(board: Board, card: int, pile: int) -> None:
    """Plays the card if it is held, and otherwise a joker under its name."""
    if pile < 4 and board[TOP + pile] == EMPTY:
        board[BOTTOM + pile] = card
    board[TOP + pile] = card
    board[TABLE + LINK[card]] += 1
    if board[HELD + card]:
        board[HELD + card], board[LAID + card] = 0, 1
        board[HAND + LINK[card]] -= 1
    else:
        board[JOKER] -= 1
        board[LAID_JOKERS] += 1


@compiled
def move(board: Board, side: int, piles: int = 8) -> bool:
    """Moves the side's pile, if it can go anywhere."""
    bottom = board[BOTTOM + side]
    pile = EMPTY if bottom == EMPTY else place_for(board, bottom, piles)
    if pile in (EMPTY, side):
        return False
    board[TOP + pile] = board[TOP + side]
    board[TOP + side] = board[BOTTOM + side] = EMPTY
    return True


@compiled
def move_any(board: Board) -> bool:
    return move(board, 0) or move(board, 1) or move(board, 2) or move(board, 3)


@compiled
def buildable(board: Board) -> int:
    """The highest card in hand that builds."""
    for rank in range(KING, -1, -1):
        for card in range(rank, CARDS, LENGTH):
            if board[HELD + card] and place_for(board, card) != EMPTY:
                return card
    return EMPTY


@compiled
def joker_play(board: Board) -> tuple[int, int]:
    """Some name and pile for a joker, or `EMPTY` twice."""
    for card in range(CARDS if board[JOKER] else 0):
        pile = place_for(board, card)
        pile = empty_side(board) if pile == EMPTY else pile
        if pile != EMPTY and not board[HELD + card]:
            return card, pile
    return EMPTY, EMPTY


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
    """Exact for ordinary cards. A joker is taken to fill any gap, or else to build somewhere.

    With suit corners it is always False, and a way out is found only by playing it.
    """
    if board[IN_SUIT] or need(board) > 4 + board[JOKER]:
        return False
    trial = board.copy()
    for _ in range(board[JOKER]):
        before = need(trial)
        for link in range(LINKS):
            trial[HAND + link] += 1
            if need(trial) < before:
                break
            trial[HAND + link] -= 1
    if need(trial) > 4:
        return False
    while size(trial) and empty_side(trial) == EMPTY and not move_any(trial):
        card = buildable(trial)
        if card == EMPTY:
            return bool(board[JOKER])
        play(trial, card, place_for(trial, card))
    return True


@compiled
def may_stop(board: Board, must_play: int) -> bool:
    """`must_play` is 0 for none, 1 for kings and 2 for cards."""
    if must_play == 2 and size(board):
        is_stuck = empty_side(board) == EMPTY and buildable(board) == EMPTY
        return is_stuck and joker_play(board)[0] == EMPTY
    holds_a_king = board[HAND + KING] + board[HAND + LENGTH + KING] > 0
    return not (must_play and holds_a_king and place_for(board, KING) != EMPTY)
