"""The boxed game: whoever goes out scores the pot. Chips are only counters, and nobody owns any."""

from typing import Final

from msgspec.structs import replace

from game.common.messages import Message, Text, listed, msg
from game.engine.cards import Card
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult, Scoring, Seats, Totals

_SOURCES: Final = {
    "carried": msg("carried over {chips}"),
    "antes": msg("antes {chips}"),
    "turns": msg("turns with no play {chips}"),
    "hands": msg("hands {chips}"),
}


class Pot(Scoring):
    title = msg("Pot")
    higher_is_better = True
    has_one_round = False
    explanation = msg(
        "Everyone puts 1 chip in the pot before each deal, and 1 more for a turn with no card"
        " played and no pile moved. When someone goes out, the others add 1 for each card in hand,"
        " and whoever went out scores the pot. The first to reach the target, usually 100, wins."
    )
    ruling = msg(
        "After a block nobody scores, and the pot carries over. The chips are only counters, so"
        " nobody runs out."
    )

    def goal(self, rules: Rules) -> Message:
        return msg("The first to reach {target} wins.", target=rules.target)

    def on_turn_end(self, position: Position) -> Position:
        if position.played or position.moved:
            return position
        return replace(position, fined=(*position.fined, position.turn))

    def pot(self, position: Position, totals: Totals) -> int:
        return self.carried_over(position) if position.over else sum(self._paid(position).values())

    def usual_cost(self, card: Card) -> int:
        return 1

    def points(self, position: Position, totals: Totals, seat: int) -> int:
        return sum(self._won(position, seat).values())

    def working(self, position: Position, totals: Totals, seat: int) -> Text:
        won = self._won(position, seat).items()
        return listed([_SOURCES[what].with_values(chips=f"+{n}") for what, n in won if n])

    def carried_over(self, position: Position) -> int:
        return sum(self._paid(position).values()) if position.blocked else 0

    def match_winners(
        self, rules: Rules, results: tuple[RoundResult, ...], totals: Totals
    ) -> Seats | None:
        return self.leaders(results, totals) if max(totals) >= rules.target else None

    def _paid(self, position: Position) -> dict[str, int]:
        antes, turns = len(position.hands), len(position.fined)
        return {"carried": position.carried, "antes": antes, "turns": turns}

    def _won(self, position: Position, seat: int) -> dict[str, int]:
        if position.blocked or seat != position.turn:
            return {}
        return self._paid(position) | {"hands": sum(map(len, position.hands))}
