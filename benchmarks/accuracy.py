"""Whether accuracy orders the levels, and whether luck favors none of them.

Each player meets the same opponents on the same deals, from each seat in turn.
"""

import argparse
import time
from statistics import fmean, stdev

from game.arena import contest
from game.computer.levels import LEVELS
from game.engine.choosing import read_rules
from game.engine.rules import PRESETS, Rules
from game.review import turns


def measure(player: str, against: list[str], rules: Rules, rounds: int, seed: str) -> str:
    accuracies, luck, wins, seconds = [], [], [], []
    for number in range(rounds):
        seat = number % (len(against) + 1)
        names = [*against[:seat], player, *against[seat:]]
        steps = [s.match for s in contest.play_match(names, rules, f"{seed} {number}").steps]
        began = time.process_time()
        review = turns.review(steps, {seat: "smart"})
        seconds.append(time.process_time() - began)
        luck.append(100 * review.luck[seat])
        wins.append(review.points[-1].chances[seat])
        if (accuracy := review.accuracy[seat]) is not None:
            accuracies.append(accuracy)
    figures = f"accuracy {_interval(accuracies)}   luck {_interval(luck)}   wins {fmean(wins):4.0%}"
    return f"{player:8} {figures}   {1000 * fmean(seconds):.0f} ms a review"


def _interval(values: list[int] | list[float]) -> str:
    return f"{fmean(values):5.1f} ± {contest.Z_95 * stdev(values) / len(values) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=LEVELS)
    parser.add_argument("--against", nargs="+", default=["clever"])
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--rules", choices=PRESETS, default="Classic")
    parser.add_argument("--seed", default="published")
    given = parser.parse_args()
    rules = read_rules(PRESETS[given.rules], len(given.against) + 1)
    print(f"{given.rounds} rounds each against {' '.join(given.against)}, with 95% intervals")
    for player in given.players:
        print(measure(player, given.against, rules, given.rounds, given.seed), flush=True)


if __name__ == "__main__":
    main()
