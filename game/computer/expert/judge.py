"""Values the places where one turn could end."""

from functools import lru_cache
from itertools import chain
from operator import sub
from typing import Final, TypeAlias

from game.computer import chains
from game.computer.expert import facts as f
from game.computer.expert import features, network, suit_features
from game.computer.expert.network import Network
from game.engine.cards import DECK, JOKERS, Cards, face, followers, is_joker, piece
from game.engine.piles import CORNERS, SIDES, Piles
from game.engine.view import View

AIMS: Final = {
    "penalty": f.FOR_POINTS,
    "elimination": f.FOR_POINTS,
    "card_values": f.FOR_CARD_VALUES,
    "chips": f.FOR_CHIPS,
}
_COST_OF_A_SUIT: Final = {f.FOR_POINTS: 12 + 10, f.FOR_CARD_VALUES: sum(f.FACE_VALUES)}
_PLACE_IN_DECK: Final = {card: place for place, card in enumerate(DECK)}

Numbers: TypeAlias = tuple[int, ...]
# All that the network is told of where the cards lie.
Outline: TypeAlias = tuple[Numbers, ...]


class Judge:
    def __init__(self, view: View, aim: int | None = None, is_a_duel: bool = False) -> None:
        """By default it plays to win the match. `aim` can make that the round."""
        self._view, self._by_suit = view, view.rules.suits_matter
        self._network: Network = "suit" if self._by_suit else "duel" if is_a_duel else "color"
        self._facts = _facts(view, _aim(view) if aim is None else aim)
        known = [*chain(view.hand, *view.piles.values())]
        self._known = chains.counts(known)
        pieces = set(map(piece, known))
        self._laid = [suit_features.LAID * (card in pieces) for card in DECK]
        self._holds_a_joker = any(map(is_joker, view.hand))

    def outline(self, table: Piles, hand: Cards) -> Outline:
        if self._by_suit:
            return self._places(table, hand), (len(hand),)
        held = chains.counts(hand)
        laid = (
            chains.counts(chain(*table.values()))
            if self._holds_a_joker
            else map(sub, self._known, held)
        )
        bottoms = chains.counts([table[side][0] for side in SIDES if table[side]])
        return tuple(laid), tuple(held), tuple(bottoms)

    def value(self, table: Piles, hand: Cards, outlined: Outline | None = None) -> float:
        """Of ending the turn with these piles and this hand."""
        view, facts = self._view, self._facts.copy()
        if not hand and view.last_card_wins:
            return 1
        facts[f.PLAYED] = view.played or len(hand) < len(view.hand)
        facts[f.PASSES_LEFT] *= table == view.piles
        facts[f.JOKERS_HELD] = sum(map(is_joker, hand)) if self._holds_a_joker else 0
        outlined = outlined or self.outline(table, hand)
        return _value(self._network, view.rules.sides == "suit", outlined, tuple(facts))

    def _places(self, table: Piles, hand: Cards) -> Numbers:
        places = self._laid.copy()
        for card in hand:
            if not is_joker(card):
                places[_PLACE_IN_DECK[card]] = suit_features.HELD
        for names, end, flag in (
            (SIDES, 0, suit_features.SIDE_BOTTOM),
            (SIDES, -1, suit_features.SIDE_TOP),
        ):
            for name in names:
                if pile := table[name]:
                    places[_PLACE_IN_DECK[face(pile[end])]] |= flag
        # The network takes a card to fit a corner whose top is the next card of its own suit.
        for corner in filter(table.get, CORNERS):
            top = face(table[corner][-1])
            if self._view.rules.corners == "suit":
                places[_PLACE_IN_DECK[top]] |= suit_features.CORNER_TOP
            else:
                for card in followers(top):
                    places[_PLACE_IN_DECK[card] + 1] |= suit_features.CORNER_TOP
        return tuple(places)


def _aim(view: View) -> int:
    """A table's own card values are played as the system whose costs are more like them."""
    if values := view.scoring.values:
        are_kings_dear = values[-1] * len(values) > 3 * sum(values)
        return f.FOR_POINTS if are_kings_dear else f.FOR_CARD_VALUES
    return AIMS.get(view.rules.scoring, f.FOR_THE_WIN)


def _facts(view: View, aim: int) -> list[int]:
    rules, seat, sizes = view.rules, view.seat or 0, view.hand_sizes
    others = [size for size in (*sizes[seat + 1 :], *sizes[:seat]) if size] or [0]
    could_pass = not view.stock and not view.acted and rules.block == "passes"
    seen = set(map(piece, chain(view.hand, *view.piles.values())))
    rivals = [n for s, n in enumerate(view.standings) if s != seat and s not in view.dropped_out]
    facts = [0] * f.FACTS
    facts[f.STOCK] = view.stock
    facts[f.PLAYERS] = len(others) + 1
    facts[f.NEXT_HAND] = others[0]
    facts[f.LEAST_HAND] = min(others)
    facts[f.PASSES_LEFT] = len(others) + 1 - view.passes if could_pass else 0
    facts[f.MUST_PLAY] = ("none", "kings", "cards").index(rules.must_play)
    facts[f.PLAY_ON] = rules.play_on
    facts[f.DRAW] = 2 * (rules.draw_count - 1) + (rules.draw == "start")
    facts[f.AIM] = aim
    facts[f.JOKERS_UNSEEN] = len(set(JOKERS) - seen) if rules.jokers else 0
    if aim == f.FOR_CHIPS:
        facts[f.ROOM] = rules.rounds - view.round
        facts[f.LEAD] = view.standings[seat] - max(rivals)
    elif aim != f.FOR_THE_WIN:
        values = view.scoring.values
        scale = _COST_OF_A_SUIT[aim] / sum(values) if values else 1
        facts[f.ROOM] = round(scale * (rules.target - view.totals[seat]))
        facts[f.LEAD] = round(scale * (min(rivals) - view.totals[seat]))
    return facts


# Each action of a turn is chosen afresh, over much the same positions as the one before.
@lru_cache(maxsize=4096)
def _value(name: Network, sides_in_suit: bool, outline: Outline, facts: Numbers) -> float:
    if name == "suit":
        return network.value(name, suit_features.active_inputs(outline[0], facts, sides_in_suit))
    laid, held, bottoms = outline
    return network.value(name, features.active_inputs(laid, held, bottoms, facts))
