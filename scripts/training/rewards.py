"""What the end of a round is worth to each seat: its chance of winning the match."""

import numpy as np
from numpy.typing import NDArray

from game.computer.chains import LENGTH
from game.computer.expert import facts as f
from game.computer.expert.suit_features import CARDS
from scripts.training.board import JOKER, KING, Board, compiled
from scripts.training.learner import Numbers


@compiled
def choose_match(aim: int, players: int) -> tuple[Numbers, int]:
    """Totals before a round, and the target or else the rounds of chips that follow it."""
    if aim == f.FOR_THE_WIN:
        return np.zeros(players, np.int64), 0
    if aim == f.FOR_CHIPS:
        rounds_left = np.random.randint(5)
        return np.random.randint(0, 1 + 10 * (4 - rounds_left), players), rounds_left
    target = np.random.randint(25, 51) * (4 if aim == f.FOR_CARD_VALUES else 1)
    return np.random.randint(0, 1 + min(target - 1, np.random.randint(2 * target)), players), target


@compiled
def note_standing(facts: Numbers, totals: Numbers, limit: int, seat: int) -> None:
    scores = totals.copy() if facts[f.AIM] == f.FOR_CHIPS else -totals
    own, scores[seat] = scores[seat], -10_000
    facts[f.LEAD] = own - scores.max()
    facts[f.ROOM] = limit if facts[f.AIM] == f.FOR_CHIPS else limit - totals[seat]


@compiled
def cost(hand: Board, aim: int) -> int:
    by_value = aim == f.FOR_CARD_VALUES
    total = hand[JOKER] * (25 if by_value else 10)
    for card in range(CARDS):
        rank = card % LENGTH
        total += hand[card] * (f.FACE_VALUES[rank] if by_value else 10 if rank == KING else 1)
    return int(total)


@compiled
def rewards(
    hands: Board, aim: int, fines: Numbers, totals: Numbers, limit: int
) -> NDArray[np.float64]:
    """Exact if the match is over. Otherwise a softmax, flatter the more is left to play."""
    costs = np.array([cost(hand, aim) for hand in hands])
    if aim == f.FOR_CHIPS:
        scores, spread = totals - fines, 18 * np.sqrt(limit)
        if costs.min() == 0:
            scores -= costs
            scores[costs.argmin()] += costs.sum() + fines.sum() + len(costs)
    else:
        unit = f.CARD_VALUES_PER_POINT if aim == f.FOR_CARD_VALUES else 1
        scores, room = -totals - costs, limit - (totals + costs).max()
        spread = 6 * unit * np.sqrt(1 + room / unit / 6) if room > 0 else 0.0
    odds = np.exp((scores - scores.max()) / max(spread, 0.01))
    return np.asarray(odds / odds.sum())
