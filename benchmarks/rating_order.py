"""How many games it takes for players of known strength to be rated in the right order.

Each plays the computer nearest their own rating, and wins as often as the rating scale says that
someone of their strength would.
"""

import statistics
from itertools import pairwise
from random import Random
from typing import Final

from game.features.ratings import scale

STRENGTHS: Final = (850, 1050, 1250, 1450)
AFTER_GAMES: Final = (10, 20, 40, 80)
GROUPS: Final = 1000


def ratings(strength: int, luck: Random) -> dict[int, float]:
    player, found = scale.NEWCOMER, {}
    for games in range(1, max(AFTER_GAMES) + 1):
        level = min(scale.ANCHORS, key=lambda each: abs(scale.ANCHORS[each] - player.mu))
        opponent = scale.of_computer(level)
        won = luck.random() < 1 / (1 + 10 ** ((opponent.mu - strength) / 400))
        player = scale.after(player, [scale.Duel(*opponent, won)])
        found[games] = player.mu
    return found


def simulate(groups: int) -> dict[int, tuple[float, float]]:
    """By games played: the share of groups that are wholly in order, and the median error."""
    luck = Random(0)
    runs = [[ratings(strength, luck) for strength in STRENGTHS] for _ in range(groups)]
    return {
        games: (
            statistics.fmean(all(a[games] < b[games] for a, b in pairwise(run)) for run in runs),
            statistics.median(
                abs(each[games] - true)
                for run in runs
                for each, true in zip(run, STRENGTHS, strict=True)
            ),
        )
        for games in AFTER_GAMES
    }


if __name__ == "__main__":
    for games, (in_order, error) in simulate(GROUPS).items():
        print(f"After {games} games: {in_order:.0%} of groups in order, median error {error:.0f}.")
