"""The CPU time of Expert's whole turn with 30 cards in hand, which real play seldom reaches."""

import statistics
import time
from typing import Final

from msgspec.structs import replace

from game.computer import levels
from game.engine import match as matches
from game.engine import shuffle
from game.engine.rules import Rules
from game.engine.view import view

DEALS: Final = 300
HAND: Final = 30


def turn_ms(deal: str) -> float:
    match, _ = matches.deal(Rules(), shuffle.shuffled(deal, 1, []), players=2, first=0)
    dealt = match.position
    extra = HAND - len(dealt.hand)
    position = replace(dealt.with_hand(dealt.hand + dealt.stock[:extra]), stock=dealt.stock[extra:])
    match, began = replace(match, position=position), time.process_time()
    levels.plan("expert", view(match, 0))
    return 1000 * (time.process_time() - began)


if __name__ == "__main__":
    turn_ms("loads the weights")
    times = [turn_ms(f"big hand {number}") for number in range(DEALS)]
    slow = statistics.quantiles(times, n=100)[-1]
    print(f"{DEALS} turns: median {statistics.median(times):.0f} ms, p99 {slow:.0f} ms.")
