"""A tournament's standings, from the games that are over. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple


class Score(NamedTuple):
    player: int
    points: int
    won: bool


class Standing(NamedTuple):
    place: int
    player: int
    points: int
    wins: int
    opposition: Fraction  # the mean of the total points of everyone they have played


def standings(players: Sequence[int], games: Iterable[Sequence[Score]]) -> list[Standing]:
    """By points, then wins, then opposition. Those who are still level share a place."""
    points, wins = dict.fromkeys(players, 0), dict.fromkeys(players, 0)
    opponents: dict[int, list[int]] = defaultdict(list)
    for game in games:
        for score in game:
            points[score.player] += score.points
            wins[score.player] += score.won
            opponents[score.player] += [other.player for other in game if other != score]

    def merit(player: int) -> tuple[int, int, Fraction]:
        met = [points[other] for other in opponents[player]]
        return points[player], wins[player], Fraction(sum(met), len(met) or 1)

    merits = {player: merit(player) for player in players}
    ranked = sorted(players, key=merits.__getitem__, reverse=True)
    order = [merits[player] for player in ranked]
    return [Standing(1 + order.index(merits[each]), each, *merits[each]) for each in ranked]
