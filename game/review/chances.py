"""Each player's chance to win as a turn begins: a softmax over a few signs of strength."""

import json
import math
from functools import cache
from itertools import chain
from operator import mul
from pathlib import Path
from typing import Final

from game.computer import chains, going_out
from game.computer.expert.facts import FOR_THE_WIN
from game.computer.expert.judge import Judge
from game.engine.match import Match
from game.engine.view import view

COEFFICIENTS: Final = Path(__file__).parents[2] / "seeds" / "chances.json"


def chances(match: Match) -> list[float]:
    position, seats = match.position, range(len(match.totals))
    if position.over:
        winners = match.results[-1].winners
        return [(seat in winners) / len(winners) for seat in seats]
    odds = {s: math.exp(sum(map(mul, _coefficients(), signs(match, s)))) for s in contenders(match)}
    return [odds.get(seat, 0) / sum(odds.values()) for seat in seats]


def contenders(match: Match) -> list[int]:
    return [seat for seat in range(len(match.totals)) if seat not in match.dropped_out]


def signs(match: Match, seat: int) -> list[float]:
    seen, position = view(match, seat), match.position
    is_next, is_late = float(seat == position.turn), not seen.stock
    if match.scoring.rewards_corners:
        corners = seen.standings[seat]
        aces = sum(card[0] == "A" for card in seen.hand)
        return [0.0] * 12 + [corners, corners * len(seen.collected), aces, is_late * len(seen.hand)]
    value = min(max(Judge(seen, FOR_THE_WIN).value(seen.piles, seen.hand), 0.001), 0.999)
    can_go_out = bool(
        seen.last_card_wins and going_out.first_step(seen.rules, seen.piles, seen.hand)
    )
    need = chains.needing_a_side(chains.counts(chain(seen.hand, *seen.piles.values())))
    wait = (seat - position.turn) % len(match.totals)
    return [
        math.log(value / (1 - value)),
        can_go_out * is_next,
        can_go_out * (1 - is_next),
        can_go_out * (wait == 1),
        min(need, 9),
        need <= 4,
        need == 5,
        is_next,
        wait,
        math.log(1 + len(seen.hand)),
        is_late * math.log(1 + match.scoring.hand_cost(position, seat)),
        (seen.rules.must_play == "cards") * is_next,
        *[0.0] * 4,
    ]


@cache
def _coefficients() -> list[float]:
    return list(json.loads(COEFFICIENTS.read_text()))
