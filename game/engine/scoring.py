"""The scoring systems: what a round is worth, and when the match is won."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from game.engine.cards import Card, is_king
from game.engine.position import Position
from game.engine.rules import Rules


class RoundResult(Struct, frozen=True):
    winners: tuple[int, ...]
    blocked: bool
    points: tuple[int, ...]


class Scoring:
    """The standard count. A system overrides only what it does differently."""

    def card_cost(self, card: Card) -> int:
        return 10 if is_king(card) else 1

    def score_round(self, position: Position) -> RoundResult:
        points = tuple(sum(map(self.card_cost, hand)) for hand in position.hands)
        return RoundResult(_lowest(points), position.went_out is None, points)

    def match_winners(self, rules: Rules, totals: Sequence[int]) -> tuple[int, ...] | None:
        """Who has won after a round, or None if the match goes on."""
        return _lowest(totals)


class Penalty(Scoring):
    def match_winners(self, rules: Rules, totals: Sequence[int]) -> tuple[int, ...] | None:
        return _lowest(totals) if max(totals) >= rules.target else None


SYSTEMS: Final[dict[str, Scoring]] = {"single": Scoring(), "penalty": Penalty()}


def _lowest(points: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, value in enumerate(points) if value == min(points))
