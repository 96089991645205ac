"""The eight piles around the stock, and what each will take."""

from typing import Final, TypeAlias

from game.engine.actions import Move, PileName, Play
from game.engine.cards import DECK, KINGS, Cards, color_name, face, followers, full_name, is_joker
from game.engine.rules import Rules

# Bottom to top. Never changed in place.
Piles: TypeAlias = dict[PileName, Cards]

SIDES: Final[tuple[PileName, ...]] = ("N", "E", "S", "W")
CORNERS: Final[tuple[PileName, ...]] = ("NE", "SE", "SW", "NW")
PILE_NAMES: Final = SIDES + CORNERS


def builds_in_suit(rules: Rules, name: PileName) -> bool:
    return rules.corners == "suit" and name in CORNERS


def wanted(rules: Rules, piles: Piles, name: PileName) -> Cards:
    """The cards that can be played from a hand onto the named pile."""
    if pile := piles[name]:
        return followers(pile[-1], builds_in_suit(rules, name))
    return DECK if name in SIDES else KINGS


def plays(rules: Rules, piles: Piles, hand: Cards) -> list[Play]:
    """A joker has one play for each card it could stand for."""
    wants = [(to, wanted(rules, piles, to)) for to in PILE_NAMES]
    found: list[Play] = []
    for card in hand:
        if is_joker(card):
            found += [Play(card, to, other) for to, cards in wants for other in cards]
        else:
            found += [Play(card, to) for to, cards in wants if card in cards]
    return found


def moves(rules: Rules, piles: Piles) -> list[Move]:
    wants = [(to, wanted(rules, piles, to)) for to in PILE_NAMES if not is_empty_side(piles, to)]
    bottoms = [(side, face(piles[side][0])) for side in SIDES if piles[side]]
    return [Move(side, to) for side, bottom in bottoms for to, cards in wants if bottom in cards]


def openings(rules: Rules, piles: Piles, hand: Cards) -> list[Play | Move]:
    """Every card that can be played and every pile that can be moved."""
    return [*plays(rules, piles, hand), *moves(rules, piles)]


def is_empty_side(piles: Piles, name: PileName) -> bool:
    return name in SIDES and not piles[name]


def after(piles: Piles, hand: Cards, action: Play | Move) -> tuple[Piles, Cards]:
    """The piles and the hand once a legal action has been made."""
    if isinstance(action, Move):
        return {
            **piles,
            action.to: piles[action.to] + piles[action.source],
            action.source: (),
        }, hand
    rest = tuple(card for card in hand if card != action.card)
    return {**piles, action.to: (*piles[action.to], action.laid)}, rest


def why_not(rules: Rules, piles: Piles, hand: Cards, action: Play | Move) -> str | None:
    """Why an action is not allowed, in words for a player, or None if it is."""
    if isinstance(action, Play):
        return _why_not_play(rules, piles, hand, action)
    if action.source in CORNERS:
        return "Corner piles never move."
    if not piles[action.source]:
        return "There is no pile there to move."
    if action.source == action.to:
        return "A pile can't move onto itself."
    if is_empty_side(piles, action.to):
        return "An empty side takes a card from your hand, not a pile."
    if face(piles[action.source][0]) not in wanted(rules, piles, action.to):
        return _what_it_takes(rules, piles, action.to, "a pile that starts with ")
    return None


def _why_not_play(rules: Rules, piles: Piles, hand: Cards, play: Play) -> str | None:
    cards = wanted(rules, piles, play.to)
    if play.card not in hand:
        return "That card is not in your hand."
    if play.stands_for and not is_joker(play.card):
        return "Only a joker can stand for another card."
    if is_joker(play.laid) and cards:
        return "Say which card the joker stands for."
    return None if face(play.laid) in cards else _what_it_takes(rules, piles, play.to)


def _what_it_takes(rules: Rules, piles: Piles, name: PileName, prefix: str = "") -> str:
    if not piles[name]:
        return "Only a king can start a corner."
    cards, top = wanted(rules, piles, name), piles[name][-1]
    if not cards:
        return "Nothing goes on an ace."
    if builds_in_suit(rules, name):
        return f"This corner takes {prefix}the {full_name(cards[0])}."
    return f"A {color_name(top)} takes {prefix}a {color_name(cards[0])}."
