"""The arithmetic of ratings: openskill's Bradley-Terry model, with the computers held fixed."""

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull


class Strength(NamedTuple):
    mu: float
    sigma: float


class Duel(NamedTuple):
    """A game says only that its winners beat the others, so it is rated as those pairs."""

    mu: float
    sigma: float
    won: bool


NEWCOMER: Final = Strength(1000, 200)
# From how often each level beats the others. See docs/contributors/computers.md.
ANCHORS: Final = {
    "easy": 850,
    "smart": 1000,
    "clever": 1100,
    "sharp": 1200,
    "wily": 1300,
    "expert": 1450,
}
PROVISIONAL_GAMES: Final = 10

# This beta gives the Elo scale, on which 400 points are odds of ten to one. Tau lets a settled
# rating still follow a player who improves.
_MODEL: Final = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=4)


def of_computer(level: str) -> Strength:
    return Strength(ANCHORS[level], 1)


def after(player: Strength, duels: Iterable[Duel]) -> Strength:
    for duel in duels:
        teams = [[_MODEL.rating(*player)], [_MODEL.rating(duel.mu, duel.sigma)]]
        (rated,), _ = _MODEL.rate(teams, ranks=[0, 1] if duel.won else [1, 0])
        player = Strength(rated.mu, rated.sigma)
    return player
