"""The systems in which cards left in hand add up toward a target."""

from itertools import accumulate

from game.common.messages import Message, msg
from game.engine.cards import Card, is_ace, is_joker, is_king, rank
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult, Scoring, Seats, Totals, lowest


class Penalty(Scoring):
    title = msg("Penalty points")
    has_one_round = False
    takes_values = True
    explanation = msg(
        "Each king or joker left in your hand costs 10 points and any other card 1. When someone"
        " reaches the target, usually 25 or 50, the lowest total wins."
    )
    summary_with_jokers = msg(
        "Penalty points: a king or joker left in hand costs 10, other cards 1."
    )

    def goal(self, rules: Rules) -> Message:
        return msg(
            "The match ends when someone reaches {target}. Lowest total wins.", target=rules.target
        )

    def match_winners(
        self, rules: Rules, results: tuple[RoundResult, ...], totals: Totals
    ) -> Seats | None:
        return lowest(dict(enumerate(totals))) if max(totals) >= rules.target else None


class CardValues(Penalty):
    title = msg("Card values")
    explanation = msg(
        "An ace or joker left in your hand costs 25 points, a jack, queen or king 10, and any other"
        " card its number. When someone reaches the target, usually 100 or 250, the lowest total"
        " wins."
    )
    summary_with_jokers = msg(
        "Card values: an ace or joker costs 25, a picture 10, others their number."
    )

    def usual_cost(self, card: Card) -> int:
        return 25 if is_joker(card) or is_ace(card) else min(rank(card), 10)


class Elimination(Scoring):
    title = msg("Elimination")
    has_one_round = False
    takes_values = True
    explanation = msg(
        "A king or joker left in your hand costs 10 points, a jack or queen 2, and any other card"
        " 1. Reach the target, usually 25 or 50, and you drop out and watch. The last one left"
        " wins."
    )
    summary_with_jokers = msg("Elimination: a king or joker costs 10, a jack or queen 2, others 1.")
    ruling = msg("If all who are left reach the target together, the lowest total wins.")

    def goal(self, rules: Rules) -> Message:
        return msg("Reach {target} and you are out. The last one left wins.", target=rules.target)

    def usual_cost(self, card: Card) -> int:
        if is_king(card) or is_joker(card):
            return 10
        return 2 if rank(card) > 10 else 1

    def merit(self, rules: Rules, results: tuple[RoundResult, ...], seat: int) -> tuple[int, ...]:
        """Whoever lasted more rounds is ahead, whatever their total."""
        totals = accumulate(result.points[seat] for result in results)
        return sum(total < rules.target for total in totals), *super().merit(rules, results, seat)

    def dropped_out(self, rules: Rules, totals: Totals) -> Seats:
        return tuple(seat for seat, total in enumerate(totals) if total >= rules.target)

    def match_winners(
        self, rules: Rules, results: tuple[RoundResult, ...], totals: Totals
    ) -> Seats | None:
        if sum(total < rules.target for total in totals) > 1:
            return None
        last = results[-1].points
        dealt_in = {s: total for s, total in enumerate(totals) if total - last[s] < rules.target}
        return lowest(dealt_in)
