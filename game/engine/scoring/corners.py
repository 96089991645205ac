"""A race to finish the corners."""

from typing import Final

from msgspec.structs import replace

from game.common.messages import Message, Text, msg
from game.engine.actions import PileName
from game.engine.cards import is_ace
from game.engine.piles import CORNERS
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.scoring.base import Scoring, Seats, Totals, highest

_RAN_OUT: Final = (
    msg("ran out first"),
    msg("ran out second"),
    msg("ran out third"),
    msg("ran out fourth"),
    msg("ran out fifth"),
    msg("ran out sixth"),
)


class Corners(Scoring):
    title = msg("Corners")
    unit = "corner"
    higher_is_better = True
    has_going_out = False
    rewards_corners = True
    explanation = msg(
        "Put the ace on a corner, by a card or by moving a pile, and you collect that corner. The"
        " one round ends when all four are collected, all hands are empty, or play is blocked."
        " The most corners wins."
    )
    ruling = msg(
        "Nobody goes out. An empty hand draws a card and plays on, and once the stock is gone it"
        " ends your turn and you are skipped. A tie goes to whoever ran out of cards first."
    )

    def goal(self, rules: Rules) -> Message:
        return msg("Nobody goes out: an empty hand draws a card while the stock lasts.")

    def on_laid(self, position: Position, pile: PileName) -> Position:
        if pile in CORNERS and is_ace(position.piles[pile][-1]):
            position = replace(position, collected=(*position.collected, (pile, position.turn)))
        if not position.hand and not position.stock:
            position = replace(position, ran_out=(*position.ran_out, position.turn))
        return position

    def is_complete(self, position: Position) -> bool:
        return len(position.collected) == len(CORNERS) or not (position.holders or position.stock)

    def standings(self, position: Position, totals: Totals) -> Totals:
        return tuple(self.points(position, totals, seat) for seat in range(len(position.hands)))

    def points(self, position: Position, totals: Totals, seat: int) -> int:
        return sum(collector == seat for _, collector in position.collected)

    def working(self, position: Position, totals: Totals, seat: int) -> Text:
        if seat not in position.ran_out:
            return ""
        return _RAN_OUT[position.ran_out.index(seat)]

    def round_winners(self, position: Position) -> Seats:
        leaders = highest(dict(enumerate(self.standings(position, totals=()))))
        return next(((seat,) for seat in position.ran_out if seat in leaders), leaders)
