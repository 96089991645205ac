"""A way to play that takes microseconds, for Expert to imagine the rest of a round with.

It lays the card with the highest score, until stopping scores higher. The scores are looked up in
one list, which `scripts/training/quick_play.py` learns. That compiles `rows`, and so does not let
it be more than plain arithmetic.
"""

import zlib
from array import array
from functools import cache
from itertools import product
from pathlib import Path
from typing import Final, TypeAlias

from game.computer.expert.packed import (
    CHAIN_BITS,
    KINGS,
    ONE_OF_EACH,
    SIDES,
    Packed,
    can_lay,
    minus,
    plus,
)

SCORES_FILE: Final = Path(__file__).parents[3] / "seeds" / "expert-quick-play.weights"

# The most cards with which a player still holds any back. With more, they lay all that they can.
Patience: TypeAlias = int
NO_PATIENCE: Final = 0
ENDLESS_PATIENCE: Final = 52

# A card's window is its own link and the two beside it: six bits of the table, and six of the hand.
# `EDGES` fills the unused bits beside a chain with 10, to tell an ace's or a king's from the rest.
EDGES: Final = 2 | 2 << CHAIN_BITS | 2 << 2 * CHAIN_BITS
_SPLITS: Final = ((0, 0), (0, 1), (0, 3), (1, 0), (1, 1), (3, 0), (2, 0))
_NUMBERS: Final = {
    (above[0] << 4 | own[0] << 2 | below[0]) << 6 | above[1] << 4 | own[1] << 2 | below[1]: number
    for number, (above, own, below) in enumerate(
        product(_SPLITS, ((0, 1), (0, 3), (1, 1)), _SPLITS)
    )
}
WINDOW_NUMBERS: Final = [_NUMBERS.get(window, 0) for window in range(1 << 12)]
WINDOWS: Final = len(_NUMBERS)

# The list has a row for each kind of moment. A row has a score for each window, and then the parts
# of the score for stopping: by the hand's size, by its lead, and by how near the round's end is.
_BY_SIZE: Final = WINDOWS
_BY_LEAD: Final = _BY_SIZE + 16
_BY_TIME: Final = _BY_LEAD + 24
ROW: Final = _BY_TIME + 24
# A phase's rows are together. The first two phases are those of a player who must lay all they can.
PHASES: Final = 8
ROWS_IN_A_PHASE: Final = 18
FIRST_ROW_THAT_MAY_STOP: Final = 2 * ROWS_IN_A_PHASE * ROW


@cache
def scores() -> list[int]:
    return list(array("b", zlib.decompress(SCORES_FILE.read_bytes())))


def cost(hand: Packed) -> int:
    """At a block, in a single round."""
    return hand.bit_count() + 9 * (hand & KINGS).bit_count()


def rows(
    hand: Packed,
    own_need: int,
    least: int,
    time_left: int,
    has_laid: bool,
    has_a_side: bool,
    patience: Patience,
) -> tuple[int, int, int, int]:
    """Where this moment's row starts, and the places of the three parts of the score for stopping.

    `least` is the size of the smallest other hand. `time_left` is the stock, or once that is gone,
    minus the passes that would block the round.
    """
    size = hand.bit_count()
    lead = least - size - 9 * (hand & KINGS).bit_count()
    phase = 0 if size > patience else 2 if time_left > 0 else 4 if lead <= 0 else 6
    row = ROW * (
        (phase + 1 if has_a_side else phase) * ROWS_IN_A_PHASE
        + (0 if own_need < 5 else 6 if own_need == 5 else 12)
        + (0 if least < 4 else 2 if least < 7 else 4)
        + (1 if time_left > 8 or (time_left < 0 and size > 4) else 0)
    )
    time = -time_left if time_left < 0 else time_left >> 1 if time_left < 24 else 11
    return (
        row,
        row + _BY_SIZE + (size if size < 16 else 15),
        row + _BY_LEAD + (0 if lead < -17 else lead + 17 if lead < 7 else 23),
        row + _BY_TIME + (time + 12 if has_laid else time),
    )


class QuickPlayer:
    """`work` counts what it has looked at, so that a search can be limited without a clock."""

    def __init__(self) -> None:
        self.work = 0
        self._scores = scores()

    def cards_kept(
        self, table: Packed, hand: Packed, least: int, time_left: int, patience: Patience
    ) -> Packed:
        """After one turn. This is the busiest code, so it spells out some of `packed`."""
        scores, start, work = self._scores, hand, 2
        both = table | hand | (table & hand) << 1
        rests = both >> 2 | KINGS
        own_need = ((both | rests) ^ rests).bit_count()
        if own_need <= SIDES and can_lay(table, hand):
            hand = 0
        while hand:
            rests = table >> 2 | KINGS
            either = table | rests
            has_a_side = (either ^ rests).bit_count() < SIDES
            spare = either ^ table
            cards = hand & ONE_OF_EACH if has_a_side else hand & (spare | spare >> 1) & ONE_OF_EACH
            if not cards:
                break
            row, by_size, by_lead, by_time = rows(
                hand, own_need, least, time_left, hand != start, has_a_side, patience
            )
            best, chosen, edged = -1000, 0, table | EDGES
            if row >= FIRST_ROW_THAT_MAY_STOP:
                best = scores[by_size] + scores[by_lead] + scores[by_time]
            work += 3 + cards.bit_count()
            while cards:
                shift = cards.bit_length() - 3
                cards ^= (card := 4 << shift)
                score = scores[
                    row + WINDOW_NUMBERS[(edged >> shift & 63) << 6 | hand >> shift & 63]
                ]
                if score > best:
                    best, chosen = score, card
            if not chosen:
                break
            table |= chosen << 1 if table & chosen else chosen
            hand ^= chosen << 1 if hand & chosen << 1 else chosen
        self.work += work
        return hand

    def share_of_the_win(
        self,
        seat: int,
        table: Packed,
        hands: list[Packed],
        stock: list[Packed],
        passes: int,
        patiences: list[Patience],
    ) -> float:
        """Plays the round out, from where `seat` ends its turn and draws. It uses up `hands`.

        `passes` includes that turn, if it was one. The stock is drawn from its end.
        """
        players, left, turn = len(hands), len(stock), seat
        sizes, hand = [each.bit_count() for each in hands], hands[seat]
        while passes < players:
            if left:
                left -= 1
                hand |= stock[left] << 1 if hand & stock[left] else stock[left]
            hands[turn], sizes[turn] = hand, hand.bit_count()
            turn = (turn + 1) % players
            held, sizes[turn] = hands[turn], ENDLESS_PATIENCE
            time_left = left or passes - players
            hand = self.cards_kept(table, held, min(sizes), time_left, patiences[turn])
            if not hand:
                return 1.0 if turn == seat else 0.0
            if hand != held:
                table, passes = plus(table, minus(held, hand)), 0
            elif not left:
                passes += 1
        costs = [cost(each) for each in hands]
        return 1 / costs.count(costs[seat]) if costs[seat] == min(costs) else 0.0
