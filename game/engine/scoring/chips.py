"""Playing for chips, with a pot."""

from typing import Final

from msgspec.structs import replace

from game.common.messages import Message, Text, listed, msg
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult, Scoring, Seats, Totals

ANTE: Final = 1
_PAYMENTS: Final = {
    "ante": msg("ante {chips}"),
    "draws": msg("draws {chips}"),
    "hand": msg("hand {chips}"),
    "pot": msg("pot {chips}"),
    "hands": msg("hands {chips}"),
}


class Chips(Scoring):
    title = msg("Chips")
    unit = "chip"
    higher_is_better = True
    starting_total = 25
    has_one_round = False
    fines_idle_turns = True
    explanation = msg(
        "Everyone puts 1 chip in the pot before each deal. A turn in which you draw but play no"
        " card costs 1 more. Whoever goes out takes the pot, and from each other player 10 chips"
        " for a king or joker in hand and 1 for any other card."
    )
    summary_with_jokers = msg(
        "Chips: ante 1, and pay 1 for a draw with no play. Go out to take the pot,"
        " plus 10 for each king or joker and 1 for each other card still held."
    )
    ruling = msg(
        "Everyone starts with 25 chips and may go below zero. After a block nobody pays for their"
        " hand and the pot carries over. The most chips after the last round, usually the fifth,"
        " wins, and a pot left over is nobody's."
    )

    def goal(self, rules: Rules) -> Message:
        return msg("Whoever has the most chips after round {rounds} wins.", rounds=rules.rounds)

    def on_turn_end(self, position: Position) -> Position:
        if position.drew and not position.played:
            return replace(position, fined=(*position.fined, position.turn))
        return position

    def standings(self, position: Position, totals: Totals) -> Totals:
        return tuple(total - ANTE - position.fined.count(s) for s, total in enumerate(totals))

    def pot(self, position: Position, totals: Totals) -> int:
        """Every chip that no player has, so it includes what was carried over."""
        held = totals if position.over else self.standings(position, totals)
        return self._missing(held)

    def points(self, position: Position, totals: Totals, seat: int) -> int:
        return sum(self._payments(position, totals, seat).values())

    def working(self, position: Position, totals: Totals, seat: int) -> Text:
        payments = self._payments(position, totals, seat).items()
        signed = ((what, f"{chips:+}".replace("-", "−")) for what, chips in payments if chips)
        return listed([_PAYMENTS[what].with_values(chips=chips) for what, chips in signed])

    def match_winners(
        self, rules: Rules, results: tuple[RoundResult, ...], totals: Totals
    ) -> Seats | None:
        return self.leaders(results, totals) if len(results) >= rules.rounds else None

    def _missing(self, held: Totals) -> int:
        return self.starting_total * len(held) - sum(held)

    def _payments(self, position: Position, totals: Totals, seat: int) -> dict[str, int]:
        paid = {"ante": -ANTE, "draws": -position.fined.count(seat)}
        if position.blocked:
            return paid
        if seat != position.turn:
            return paid | {"hand": -self.hand_cost(position, seat)}
        hands = sum(self.hand_cost(position, other) for other in position.holders)
        return paid | {"pot": self._missing(self.standings(position, totals)), "hands": hands}
