"""Solves the end of a round between two players. With the stock gone, both hands are known.

Two facts make the search small enough:

- If both pass, the cheaper hand wins. So whoever is behind gains nothing by stopping: the other
  would pass, and they would have to play on or lose. Each turn must overtake the other player
  without letting them go out, and the first who can't do that loses.
- A pile that one player leaves unmoved, the next can move. So a turn is only a choice of cards to
  lay, and it can be made if a hand of just those cards could go out.
"""

from bisect import bisect_left
from itertools import chain
from typing import Final, TypeAlias

from game.computer.chains import LENGTH
from game.computer.expert import packed
from game.computer.expert.packed import CHAIN_BITS, SIDES, Packed, can_lay, minus, plus
from game.engine.cards import DECK, Cards, is_joker, is_king, piece
from game.engine.view import View

# The first turn after a long stock can be too big, and is then left to the network.
MOST_WORK: Final = 900_000
# Where looking at one pair of choices is 1.
_WORK_OF_A_CHOICE: Final = 3
_WORK_OF_A_TURN: Final = 25
# Keeping a gap, which the other hand would need a side for, is tried as if it saved this much.
_WORTH_OF_A_GAP: Final = 3

_ONE_CHAIN: Final = (1 << CHAIN_BITS) - 1
_ALL_BUT_KINGS: Final = (packed.DECK ^ packed.KINGS) & _ONE_CHAIN

# Cards of one chain to keep: their cost, the sides that the table would need, the sides that the
# other hand would need to go out, and the cards.
Choice: TypeAlias = tuple[int, int, int, Packed]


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

    def __init__(self, view: View, theirs: Cards, most_work: int | None = None) -> None:
        self._view, self._theirs = view, packed.of_cards(theirs)
        self._solver = Solver(view)
        self._solver.work_left = most_work or MOST_WORK

    def winning_cards(self, or_tying: bool = False) -> Cards | None:
        """What to lay before stopping, to win against any defense. None if nothing does.

        Raises TooBigError.
        """
        view, solver, hand = self._view, self._solver, packed.of_cards(self._view.hand)
        solver.set_aim(or_tying)
        is_ahead = solver.cost(hand) <= solver.most_to_keep(True, solver.cost(self._theirs))
        if is_ahead and view.passes and not view.acted:
            return ()  # This pass ends the round.
        kept = solver.winning_turn(hand, self._theirs, True)
        return packed.picked_from(view.hand, minus(hand, kept)) if kept else None


class Solver:
    """Searches pairs of hands, with every other card on the table. A turn is the cards kept."""

    def __init__(self, view: View) -> None:
        seat = view.seat or 0
        other = next(s for s, size in enumerate(view.hand_sizes) if size and s != seat)
        self.work_left = 0
        self._totals, self._target = (view.totals[seat], view.totals[other]), view.rules.target
        self._rank_costs = [view.scoring.card_cost(card) for card in DECK[:LENGTH]]
        self._parts: dict[Packed, list[tuple[int, int, Packed]]] = {0: [(0, 0, 0)]}
        self._choices: dict[int, list[Choice]] = {}
        self.set_aim(or_tying=False)

    def set_aim(self, or_tying: bool) -> None:
        """Whether a tie counts as the viewer's win, or as the other player's."""
        self._margin = int(or_tying)
        # Each is by `is_viewer`.
        self._outcomes: list[dict[tuple[Packed, Packed], Packed]] = [{}, {}]
        self._most_to_keep: list[dict[int, int]] = [{}, {}]
        self._last_to_win = [0, 0]

    def winning_turn(self, hand: Packed, other: Packed, is_viewer: bool) -> Packed:
        """Or 0 if there is none. The player can't go out. Raises TooBigError."""
        outcomes, key = self._outcomes[is_viewer], (hand, other)
        kept = outcomes.get(key, -1)
        if kept < 0:
            kept = outcomes[key] = self._search(hand, other, is_viewer)
        return kept

    def turns(self, hand: Packed, other: Packed, most_cost: int) -> list[Packed]:
        """The likeliest to win first. It includes all that are `is_safe`, and some others."""
        seconds = self._choices_in(hand >> CHAIN_BITS, other >> CHAIN_BITS)
        found: list[tuple[int, Packed]] = []
        work = _WORK_OF_A_TURN
        for cost, sides, gaps, kept in self._choices_in(hand & _ONE_CHAIN, other & _ONE_CHAIN):
            if cost > most_cost:
                break
            for more_cost, more_sides, more_gaps, more in seconds:
                work += 1
                if cost + more_cost > most_cost:
                    break
                # Unless the other hand needs too many sides, it must be kept from all four.
                free = SIDES - sides - more_sides
                if free == 0 or (free > 0 and gaps + more_gaps > SIDES):
                    order = cost + more_cost - _WORTH_OF_A_GAP * (gaps + more_gaps)
                    found.append((order, kept | more << CHAIN_BITS))
        self._spend(work + _WORK_OF_A_CHOICE * len(found))
        found.sort()
        return [kept for _, kept in found]

    def is_safe(self, hand: Packed, other: Packed, kept: Packed) -> bool:
        """Whether the turn can be made, and leaves the other player unable to go out."""
        self._spend(_WORK_OF_A_TURN)
        table, laid = minus(packed.DECK, plus(hand, other)), minus(hand, kept)
        return not can_lay(plus(table, laid), other) and can_lay(table, laid)

    def cost(self, hand: Packed) -> int:
        return self._parts_of(hand & _ONE_CHAIN)[-1][0] + self._parts_of(hand >> CHAIN_BITS)[-1][0]

    def most_to_keep(self, is_viewer: bool, other_cost: int) -> int:
        """The highest cost with which a player would win a block."""
        known = self._most_to_keep[is_viewer]
        if other_cost not in known:
            known[other_cost] = -1 + bisect_left(
                range(4 * sum(self._rank_costs) + 1),
                True,
                key=lambda cost: not self._is_ahead(is_viewer, cost, other_cost),
            )
        return known[other_cost]

    def _is_ahead(self, is_viewer: bool, cost: int, other_cost: int) -> bool:
        """Whether a player would win a block: the match if it then ends, or else the round."""
        own, theirs = (cost, other_cost) if is_viewer else (other_cost, cost)
        totals = self._totals[0] + own, self._totals[1] + theirs
        lead = totals[1] - totals[0] if max(totals) >= self._target else theirs - own
        return (lead + self._margin > 0) == is_viewer

    def _search(self, hand: Packed, other: Packed, is_viewer: bool) -> Packed:
        most_cost = self.most_to_keep(is_viewer, self.cost(other))
        # What beat one of the other player's turns often beats the next.
        kept = self._last_to_win[is_viewer]
        is_open = kept != 0 and kept & hand == kept and self.cost(kept) <= most_cost
        if is_open and self._wins(hand, other, kept, is_viewer):
            return kept
        for kept in self.turns(hand, other, most_cost):
            if self._wins(hand, other, kept, is_viewer):
                self._last_to_win[is_viewer] = kept
                return kept
        return 0

    def _wins(self, hand: Packed, other: Packed, kept: Packed, is_viewer: bool) -> bool:
        return self.is_safe(hand, other, kept) and not self.winning_turn(other, kept, not is_viewer)

    def _choices_in(self, hand: Packed, other: Packed) -> list[Choice]:
        """For one chain, the cheapest first."""
        key = hand << CHAIN_BITS | other
        choices = self._choices.get(key)
        if choices is None:
            parts, choices = self._parts_of(hand), []
            for cost, gaps, kept in parts:
                sides = _gaps(kept | other | (kept & other) << 1)
                if sides <= SIDES:
                    choices.append((cost, sides, gaps, kept))
            self._choices[key] = choices
            self._spend(_WORK_OF_A_CHOICE * len(parts))
        return choices

    def _parts_of(self, hand: Packed) -> list[tuple[int, int, Packed]]:
        """Every part of a hand in one chain, with its cost and its gaps, the cheapest first."""
        parts = self._parts.get(hand)
        if parts is None:
            top = hand.bit_length() - 1
            card, card_cost = 1 << top, self._rank_costs[top // 2 - 1]
            parts = self._parts_of(hand ^ card).copy()
            for cost, _, kept in parts.copy():
                if top % 2 == 0 or kept & card >> 1:  # A second copy goes only with the first.
                    parts.append((cost + card_cost, _gaps(kept | card), kept | card))
            parts.sort()
            self._parts[hand] = parts
            self._spend(_WORK_OF_A_CHOICE * len(parts))
        return parts

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise TooBigError


def _gaps(held: Packed) -> int:
    """The `need` of one chain with these cards taken out of it."""
    return ((held >> 2 & _ALL_BUT_KINGS | held) ^ held).bit_count()
