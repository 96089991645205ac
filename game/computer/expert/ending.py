"""Solves the end of a round between two players. With the stock gone, both hands are known.

Two facts make the search small enough:

- If both pass, the cheaper hand wins. So whoever is behind gains nothing by stopping: the other
  would pass, and they would have to play on or lose. Each turn must overtake the other player
  without letting them go out, and the first who can't do that loses.
- A pile that one player leaves unmoved, the next can move. So a turn is only a choice of cards to
  lay, and it can be made if a hand of just those cards could go out.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import Final, NamedTuple, TypeAlias

from game.computer import chains
from game.computer.chains import LENGTH
from game.engine.cards import DECK, Cards, is_joker, is_king, piece
from game.engine.piles import SIDES
from game.engine.view import View

# The first turn after a long stock can be too big, and is then left to the network.
MOST_WORK: Final = 110_000
_WORK_OF_A_POSITION: Final = 25  # where one choice of cards from one chain is 1

# Some cards of one chain: a byte for each rank's count, so that adding two is one addition.
Counts: TypeAlias = int


class Chain(NamedTuple):
    laid: Counts
    hand: Counts  # of the player whose turn it is
    other_hand: Counts


class Choice(NamedTuple):
    """Cards of one chain to lay, and what the rest of the hand in that chain would cost."""

    cost: int
    cards: Counts


class TooBigError(Exception):
    """The search gave up."""


def other_hand(view: View) -> Cards | None:
    """The opponent's cards, if this is an ending that `Ending` describes truly."""
    rules, laid = view.rules, [*chain(*view.piles.values())]
    is_usual = (rules.must_play, rules.must_fill, rules.block) == ("none", False, "passes")
    if view.stock or view.cannot_end or not is_usual or rules.suits_matter:
        return None
    if view.scoring.higher_is_better:  # Then a cheap hand wins nothing by a block.
        return None
    seen = {*view.hand, *map(piece, laid)}
    theirs = tuple(card for card in DECK if card not in seen)
    # A joker in either hand, or one that took a king's corner, is beyond what chains describe.
    has_odd_joker = any(map(is_joker, view.hand)) or any(c not in DECK and is_king(c) for c in laid)
    sizes = sorted(filter(None, view.hand_sizes))
    return theirs if sizes == sorted([len(view.hand), len(theirs)]) and not has_odd_joker else None


class Ending:
    """The ending as the viewer's turn stands, where they can't go out."""

    def __init__(self, view: View, theirs: Cards) -> None:
        seat = view.seat or 0
        other = next(s for s, size in enumerate(view.hand_sizes) if size and s != seat)
        self._hand, self._target = view.hand, view.rules.target
        self._totals = view.totals[seat], view.totals[other]
        self._rank_costs = tuple(map(view.scoring.card_cost, DECK[:LENGTH]))
        self._costs = [sum(map(view.scoring.card_cost, hand)) for hand in (view.hand, theirs)]
        groups = map(_by_chain, ((*chain(*view.piles.values()),), view.hand, theirs))
        self._start = [Chain(*each) for each in zip(*groups, strict=True)]
        self._choices: dict[Chain, dict[tuple[int, int], list[Choice]]] = {}
        self._outcomes: dict[tuple[Chain, Chain, bool], tuple[Counts, Counts] | None] = {}
        self._pass_ends_the_round = view.passes > 0 and not view.acted
        self._work_left, self._margin = MOST_WORK, 0

    def winning_cards(self, or_tying: bool = False) -> Cards | None:
        """What to lay before stopping, to win against any defense. None if nothing does.

        Raises TooBigError.
        """
        self._margin, self._outcomes = int(or_tying), {}
        if self._pass_ends_the_round and self._is_ahead(True, *self._costs):
            return ()
        found = self._winning_turn(self._start[0], self._start[1], True, self._costs[1])
        if found is None:
            return None
        wanted = [*found[0].to_bytes(LENGTH, "little"), *found[1].to_bytes(LENGTH, "little")]
        cards = []
        for card in self._hand:
            if wanted[link := chains.link(card)]:
                wanted[link] -= 1
                cards.append(card)
        return tuple(cards)

    def _is_ahead(self, is_viewer: bool, cost: int, other_cost: int) -> bool:
        """Whether a player would win a block: the match if it then ends, or else the round."""
        own, theirs = (cost, other_cost) if is_viewer else (other_cost, cost)
        totals = self._totals[0] + own, self._totals[1] + theirs
        lead = totals[1] - totals[0] if max(totals) >= self._target else theirs - own
        return (lead + self._margin > 0) == is_viewer

    def _winning_turn(
        self, one: Chain, two: Chain, is_viewer: bool, other_cost: int
    ) -> tuple[Counts, Counts] | None:
        key = (one, two, is_viewer)
        if key not in self._outcomes:
            self._spend(_WORK_OF_A_POSITION)
            self._outcomes[key] = None
            for first, second in self._overtaking_turns(one, two, is_viewer, other_cost):
                after = _after(one, first.cards), _after(two, second.cards)
                if not self._winning_turn(*after, not is_viewer, first.cost + second.cost):
                    self._outcomes[key] = first.cards, second.cards
                    break
        return self._outcomes[key]

    def _overtaking_turns(
        self, one: Chain, two: Chain, is_viewer: bool, other_cost: int
    ) -> Iterator[tuple[Choice, Choice]]:
        """Those that can be made and that keep the other player in, roughly the cheapest first."""
        groups = sorted(
            (
                firsts[0].cost + seconds[0].cost,
                their_need + their_second <= len(SIDES),
                firsts,
                seconds,
            )
            for (sides, their_need), firsts in self._choices_in(one).items()
            for (more_sides, their_second), seconds in self._choices_in(two).items()
            # Unless the other hand needs too many sides, it must be kept from all four.
            if sides + more_sides <= len(SIDES)
            and (their_need + their_second > len(SIDES) or sides + more_sides == len(SIDES))
        )
        has_a_side = _need(one.laid) + _need(two.laid) < len(SIDES)
        for least_cost, needs_plugging, firsts, seconds in groups:
            if not self._is_ahead(is_viewer, least_cost, other_cost):
                return
            for first in firsts:
                for second in seconds:
                    self._spend(1)
                    if not self._is_ahead(is_viewer, first.cost + second.cost, other_cost):
                        break
                    if not (has_a_side or _can_lay(one.laid, first.cards, two.laid, second.cards)):
                        continue
                    laid = one.laid + first.cards, two.laid + second.cards
                    if not (
                        needs_plugging
                        and _can_lay(laid[0], one.other_hand, laid[1], two.other_hand)
                    ):
                        yield first, second

    def _choices_in(self, cards: Chain) -> dict[tuple[int, int], list[Choice]]:
        """Cheapest first, by the sides that the table and then the other hand would need."""
        if cards not in self._choices:
            choices = _every_choice(cards.hand, self._rank_costs)
            self._spend(len(choices))
            grouped = self._choices[cards] = defaultdict(list)
            for choice in choices:
                laid = cards.laid + choice.cards
                if (sides := _need(laid)) <= len(SIDES):
                    grouped[sides, _need(laid + cards.other_hand)].append(choice)
        return self._choices[cards]

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooBigError


def _by_chain(cards: Cards) -> tuple[Counts, Counts]:
    counts = chains.counts(cards)
    return int.from_bytes(counts[:LENGTH], "little"), int.from_bytes(counts[LENGTH:], "little")


def _after(cards: Chain, laid: Counts) -> Chain:
    return Chain(cards.laid + laid, cards.other_hand, cards.hand - laid)


@lru_cache(maxsize=512)
def _every_choice(hand: Counts, rank_costs: tuple[int, ...]) -> list[Choice]:
    held = [
        [(kept * cost, count - kept << 8 * rank) for kept in range(count + 1)]
        for rank, (count, cost) in enumerate(
            zip(hand.to_bytes(LENGTH, "little"), rank_costs, strict=True)
        )
        if count
    ]
    return sorted(Choice(*map(sum, zip((0, 0), *parts, strict=True))) for parts in product(*held))


@lru_cache(maxsize=32_768)
def _need(cards: Counts) -> int:
    """As `chains.needing_a_side`, for one chain."""
    return sum(a - b for a, b in pairwise(cards.to_bytes(LENGTH, "little")) if a > b)


def _can_lay(laid: Counts, cards: Counts, second_laid: Counts, second_cards: Counts) -> bool:
    """With no side free: whether the cards all build, or else build until a pile can move."""
    first, second = _build(laid, cards), _build(second_laid, second_cards)
    return first[0] or second[0] or (first[1] and second[1])


@lru_cache(maxsize=16_384)
def _build(laid: Counts, cards: Counts) -> tuple[bool, bool]:
    """Whether building from the king down lets a pile move, and whether it uses every card."""
    table, hand = laid.to_bytes(LENGTH, "little"), cards.to_bytes(LENGTH, "little")
    built, uses_all = hand[-1], True
    for rank in reversed(range(LENGTH - 1)):
        places = table[rank + 1] - table[rank]
        if places < 0 and built:
            return True, False
        built = min(hand[rank], max(places, 0) + built)
        uses_all = uses_all and built == hand[rank]
    return False, uses_all
