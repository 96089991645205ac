"""Finds the next step of a way to empty the hand in one turn."""

from itertools import chain
from typing import Final

from game.computer import advice, chains
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import Cards, face, is_joker, is_king, piece
from game.engine.piles import CORNERS, SIDES, Piles
from game.engine.rules import Rules

# A big hand has millions of ways to be played, and thinking must not hold up other tables.
MOST_POSITIONS_SEARCHED: Final = 150


def first_step(rules: Rules, table: Piles, hand: Cards) -> Play | Move | None:
    """Exact with ordinary cards and piles. With jokers or building in suit, a capped search."""
    if rules.suits_matter or any(is_joker(piece(c)) for c in chain(hand, *table.values())):
        return _search(rules, table, hand, seen=set())
    if not _can_go_out(rules, table, hand):
        return None
    actions = advice.best_first(rules, table, hand)
    return next(a for a in actions if _can_go_out(rules, *piles.after(table, hand, a)))


def _can_go_out(rules: Rules, table: Piles, hand: Cards) -> bool:
    """A card needs its own copy of the link above it to rest on, or else one of the four sides."""
    if chains.needing_a_side(chains.counts(chain(hand, *table.values()))) > len(SIDES):
        return False
    # One free side is enough to rearrange everything, so build until one is within reach.
    while hand and all(table[side] for side in SIDES) and not piles.moves(rules, table):
        builds = piles.plays(rules, table, hand)
        if not builds:
            return False
        table, hand = piles.after(table, hand, builds[0])
    return True


def _search(rules: Rules, table: Piles, hand: Cards, seen: set[object]) -> Play | Move | None:
    key = (hand, *sorted(table[side] for side in SIDES), *sorted(table[c] for c in CORNERS))
    if key in seen:
        return None
    seen.add(key)
    if _is_hopeless(rules, table, hand):
        return None
    for action in advice.best_first(rules, table, hand):
        if len(seen) > MOST_POSITIONS_SEARCHED:
            break
        next_table, rest = piles.after(table, hand, action)
        if not rest or _search(rules, next_table, rest, seen):
            return action
    return None


def _is_hopeless(rules: Rules, table: Piles, hand: Cards) -> bool:
    """Whether more cards have nothing to rest on than the sides and the jokers could take."""
    cards = [card for card in hand if not is_joker(card)]
    rests = cards + [pile[-1] for pile in table.values() if pile]
    places = {card for rest in rests for card in piles.could_follow(rules, rest)}
    needy = cards + [face(table[side][0]) for side in SIDES if table[side]]
    homeless = sum(card not in places and not is_king(card) for card in needy)
    return homeless > len(SIDES) + len(hand) - len(cards)
