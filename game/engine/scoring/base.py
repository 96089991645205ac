"""What every scoring system answers. The defaults are the standard game's single round."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, TypeAlias

from msgspec import Struct

from game.common.messages import Message, Text, msg
from game.engine.actions import PileName
from game.engine.cards import Card, is_joker, is_king, rank
from game.engine.position import Position
from game.engine.rules import Rules

Seats: TypeAlias = tuple[int, ...]
Totals: TypeAlias = tuple[int, ...]


class RoundResult(Struct, frozen=True):
    winners: Seats
    blocked: bool
    points: tuple[int, ...]


class Scoring:
    """`totals` are the match's, by seat, before the round that is being played or scored."""

    title: ClassVar[Message] = msg("One round")
    unit: ClassVar[str] = "point"  # a code, for which clients have their own words
    starting_total: ClassVar[int] = 0
    higher_is_better: ClassVar[bool] = False
    has_one_round: ClassVar[bool] = True
    has_going_out: ClassVar[bool] = True
    takes_values: ClassVar[bool] = False  # whether the option `values` applies
    # What the computers need to know to play for the score.
    rewards_corners: ClassVar[bool] = False
    fines_idle_turns: ClassVar[bool] = False
    # For the rules page: the system in full, and what this site chose where sources are silent.
    explanation: ClassVar[Message] = msg("The first to go out wins, and that is the whole game.")
    ruling: ClassVar[Message | None] = None
    # For a table with jokers, in place of the sentence that `Rules.scoring` has for the system.
    summary_with_jokers: ClassVar[Message | None] = None

    def __init__(self, values: tuple[int, ...] | None = None) -> None:
        self.values = values

    def goal(self, rules: Rules) -> Message:
        """How the match is won, in a sentence."""
        return msg("The first to go out wins.")

    # While a round is played.

    def on_laid(self, position: Position, pile: PileName) -> Position:
        """Tally a card played, or a pile moved, onto `pile`."""
        return position

    def on_turn_end(self, position: Position) -> Position:
        return position

    def is_complete(self, position: Position) -> bool:
        """Whether the round ends here, though nobody has gone out."""
        return False

    def standings(self, position: Position, totals: Totals) -> Totals:
        """What each seat has at this moment of a round."""
        return totals

    def pot(self, position: Position, totals: Totals) -> int | None:
        return None

    # When it is over.

    def card_cost(self, card: Card) -> int:
        if not self.values:
            return self.usual_cost(card)
        return max(self.values) if is_joker(card) else self.values[rank(card) - 1]

    def usual_cost(self, card: Card) -> int:
        return 10 if is_king(card) or is_joker(card) else 1

    def hand_cost(self, position: Position, seat: int) -> int:
        return sum(map(self.card_cost, position.hands[seat]))

    def points(self, position: Position, totals: Totals, seat: int) -> int:
        return self.hand_cost(position, seat)

    def working(self, position: Position, totals: Totals, seat: int) -> Text:
        """The arithmetic behind `points`, for the score sheet."""
        costs = Counter(sorted(map(self.card_cost, position.hands[seat]), reverse=True))
        return " + ".join(f"{count} × {cost}" for cost, count in costs.items())

    def carried_over(self, position: Position) -> int:
        """What a finished round leaves in the pot, where the totals do not show it."""
        return 0

    def round_winners(self, position: Position) -> Seats:
        if not position.blocked:
            return (position.turn,)
        return lowest({seat: self.hand_cost(position, seat) for seat in position.holders})

    def match_winners(
        self, rules: Rules, results: tuple[RoundResult, ...], totals: Totals
    ) -> Seats | None:
        """Who has won, or None if the match goes on. Here `totals` include the last round."""
        return results[-1].winners

    def leaders(self, results: tuple[RoundResult, ...], totals: Totals) -> Seats:
        """Who wins if the match is stopped after these rounds."""
        if self.has_one_round:
            return results[-1].winners
        return (highest if self.higher_is_better else lowest)(dict(enumerate(totals)))

    def merit(self, rules: Rules, results: tuple[RoundResult, ...], seat: int) -> tuple[int, ...]:
        """Puts the seats in order when the match is over. Higher is better."""
        total = sum(result.points[seat] for result in results)
        return (total if self.higher_is_better else -total,)

    def dropped_out(self, rules: Rules, totals: Totals) -> Seats:
        return ()


def lowest(values: Mapping[int, int]) -> Seats:
    return tuple(seat for seat, value in values.items() if value == min(values.values()))


def highest(values: Mapping[int, int]) -> Seats:
    return lowest({seat: -value for seat, value in values.items()})
