"""How often Easy beats Smart, with each deal played from both seats."""

import statistics
import sys

from game.computer import levels
from game.engine import match as matches
from game.engine import shuffle
from game.engine.rules import Rules
from game.engine.view import view


def easy_share(deal: str) -> float:
    """Easy's share of the two rounds played on one deal. A tie is half a win."""
    share = 0.0
    for easy_seat in (0, 1):
        match, _ = matches.deal(Rules(), shuffle.shuffled(deal, 1, []), players=2, first=0)
        while match.winners is None:
            seat = match.position.turn
            action = levels.choose(
                "easy" if seat == easy_seat else "smart", view(match, seat), deal
            )
            match, _ = matches.act(match, action)
        share += (easy_seat in match.winners) / len(match.winners) / 2
    return share


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    shares = [easy_share(f"benchmark {number}") for number in range(deals)]
    margin = 1.96 * statistics.stdev(shares) / deals**0.5
    print(f"Easy wins {statistics.mean(shares):.1%} ± {margin:.1%} of {2 * deals} rounds.")
