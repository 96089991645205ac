"""Sorts slips into habits, and finds the ones that cost a player most."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, Literal, NamedTuple, Protocol, TypeAlias

from game.engine import piles
from game.engine.cards import Card, face, is_joker, is_king, piece
from game.engine.piles import SIDES, Piles
from game.review.comparison import Comparison

Habit: TypeAlias = Literal[
    "missed_way_out",
    "empty_side",
    "unmoved_pile",
    "early_joker",
    "early_card",
    "early_king",
    "side_card",
    "held_card",
]

MOST_NAMED: Final = 3
# Something is a habit only if it keeps happening, and is a real part of what the player gives up.
LEAST_TIMES: Final = 3
LEAST_SHARE: Final = 0.1


class Slip(Protocol):
    @property
    def habit(self) -> str: ...
    @property
    def loss(self) -> float: ...


class Tally(NamedTuple):
    habit: str
    times: int
    share: float  # of all that the player's slips gave up


def costliest(slips: Iterable[Slip]) -> list[Tally]:
    losses = defaultdict(list)
    for slip in slips:
        losses[slip.habit].append(slip.loss)
    total = sum(map(sum, losses.values())) or 1
    tallies = (Tally(habit, len(each), sum(each) / total) for habit, each in losses.items())
    named = (each for each in tallies if each.times >= LEAST_TIMES and each.share >= LEAST_SHARE)
    return sorted(named, key=lambda each: -each.share)[:MOST_NAMED]


def shown_by(slip: Comparison) -> tuple[Habit, Card] | None:
    """The habit, and the card that shows it. None if the same cards only lie differently."""
    return next(_every_one_shown(slip), None)


def _every_one_shown(slip: Comparison) -> Iterator[tuple[Habit, Card]]:
    """A cause comes before what follows from it: a pile that is not moved leaves cards in hand."""
    rules, made, better = slip.seen.rules, slip.made.piles, slip.better.piles
    played, held = slip.needlessly_played, slip.needlessly_held
    starters, better_starters = _side_starters(made), _side_starters(better)
    if slip.could_go_out:
        yield "missed_way_out", slip.made.hand[0]
    if not all(made[side] for side in SIDES) and all(better[side] for side in SIDES):
        yield from (("empty_side", c) for c in better_starters if c in slip.made.hand)
    if not piles.moves(rules, better):
        could_move = (made[move.source][0] for move in piles.moves(rules, made))
        not_moved = (*better_starters, *slip.better.hand)  # by the better turn either
        yield from (("unmoved_pile", face(c)) for c in could_move if piece(c) not in not_moved)
    yield from (("early_joker", card) for card in played if is_joker(card))
    if any(card in slip.seen.hand and card not in starters for card in better_starters):
        yield from (("side_card", card) for card in played if card in starters)
    # A card that fitted from the start, unlike one that only followed a king or a side's new card.
    fitted = {
        p.card for p in piles.plays(rules, slip.seen.piles, tuple(played)) if slip.seen.piles[p.to]
    }
    yield from (("early_card", c) for c in played if c in fitted and c not in starters)
    yield from (("early_king", card) for card in played if is_king(card))
    yield from (("early_card", card) for card in played)
    yield from (("held_card", card) for card in held)


def _side_starters(table: Piles) -> list[Card]:
    return [piece(table[side][0]) for side in SIDES if table[side]]
