"""Divides a round's result between the cards and the play, in shares of a win.

For each seat, an even chance plus its luck plus its play is its result: 1 for a win, 0 for a loss.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from game.engine import match as matches
from game.engine import round as rounds
from game.engine.match import Match
from game.review.chances import chances, contenders


def of_the_cards(steps: Sequence[Match]) -> list[float]:
    """What the deal was worth, and each draw beside the average of what it could have been."""
    gains = [_above_even(steps[0], chances(steps[0]))]
    for before, after in pairwise(steps):
        if after.position.stock != before.position.stock:
            possible = [chances(each) for each in _every_draw(before, after)]
            gains.append([each[0] - fmean(each) for each in zip(*possible, strict=True)])
    return [sum(each) for each in zip(*gains, strict=True)]


def of_the_play(steps: Sequence[Match], luck: Sequence[float]) -> list[float]:
    """The rest of the result, which is everyone's choices."""
    result = _above_even(steps[0], chances(steps[-1]))
    return [whole - cards for whole, cards in zip(result, luck, strict=True)]


def _above_even(deal: Match, shares: Sequence[float]) -> list[float]:
    dealt_in = contenders(deal)
    return [share - (seat in dealt_in) / len(dealt_in) for seat, share in enumerate(shares)]


def _every_draw(before: Match, after: Match) -> Iterator[Match]:
    """The same action with the stock cut at each card, beginning with what really happened."""
    position, stock = before.position, before.position.stock
    legal = reversed(rounds.legal(before.rules, position))
    action = next(a for a in legal if rounds.act(before.rules, position, a)[0] == after.position)
    for cut in range(len(stock)):
        was_cut = replace(position, stock=stock[cut:] + stock[:cut])
        yield matches.act(replace(before, position=was_cut), action)[0]
