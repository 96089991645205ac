"""The eight piles around the stock, and what each will take."""

from typing import Final, TypeAlias

from game.common.messages import Message, msg
from game.engine.actions import Move, PileName, Play
from game.engine.card_names import card_phrase
from game.engine.cards import DECK, KINGS, Card, Cards, face, followers, is_joker
from game.engine.rules import Rules

# Bottom to top. Never changed in place.
Piles: TypeAlias = dict[PileName, Cards]

SIDES: Final[tuple[PileName, ...]] = ("N", "E", "S", "W")
CORNERS: Final[tuple[PileName, ...]] = ("NE", "SE", "SW", "NW")
PILE_NAMES: Final = SIDES + CORNERS


def builds_in_suit(rules: Rules, name: PileName) -> bool:
    return (rules.sides if name in SIDES else rules.corners) == "suit"


def could_follow(rules: Rules, card: Card) -> Cards:
    """The cards that would fit on this one, if it lay on a side or if it lay on a corner."""
    on_a_side = followers(card, rules.sides == "suit")
    if rules.sides == rules.corners:
        return on_a_side
    return on_a_side + followers(card, rules.corners == "suit")


def wanted(rules: Rules, piles: Piles, name: PileName) -> Cards:
    """The cards that can be played from a hand onto the named pile."""
    if pile := piles[name]:
        is_usual = rules.sides == rules.corners == "color"  # a shortcut, for the busiest code
        return followers(pile[-1], not is_usual and builds_in_suit(rules, name))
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
    wants = [(to, wanted(rules, piles, to)) for to in PILE_NAMES if piles[to] or to in CORNERS]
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


def why_not(rules: Rules, piles: Piles, hand: Cards, action: Play | Move) -> Message | None:
    """Why an action is not allowed, in words for a player, or None if it is."""
    if isinstance(action, Play):
        return _why_not_play(rules, piles, hand, action)
    if action.source in CORNERS:
        return msg("Corner piles never move.")
    if not piles[action.source]:
        return msg("There is no pile there to move.")
    if action.source == action.to:
        return msg("A pile can't move onto itself.")
    if is_empty_side(piles, action.to):
        return msg("An empty side takes a card from your hand, not a pile.")
    if face(piles[action.source][0]) not in wanted(rules, piles, action.to):
        return _what_it_takes(rules, piles, action.to, is_move=True)
    return None


def _why_not_play(rules: Rules, piles: Piles, hand: Cards, play: Play) -> Message | None:
    cards = wanted(rules, piles, play.to)
    if play.card not in hand:
        return msg("That card is not in your hand.")
    if play.stands_for and not is_joker(play.card):
        return msg("Only a joker can stand for another card.")
    if is_joker(play.laid) and cards:
        return msg("Say which card the joker stands for.")
    return None if face(play.laid) in cards else _what_it_takes(rules, piles, play.to)


def _what_it_takes(rules: Rules, piles: Piles, name: PileName, is_move: bool = False) -> Message:
    if not piles[name]:
        return msg("Only a king can start a corner.")
    cards = wanted(rules, piles, name)
    if not cards:
        return msg("Nothing goes on an ace.")
    if builds_in_suit(rules, name):
        card = card_phrase(cards[0], "object", by_suit=True)
        if name in SIDES and is_move:
            return msg("This side takes a pile that starts with {card}.", card=card)
        if name in SIDES:
            return msg("This side takes {card}.", card=card)
        if is_move:
            return msg("This corner takes a pile that starts with {card}.", card=card)
        return msg("This corner takes {card}.", card=card)
    top = card_phrase(piles[name][-1], "opening subject")
    card = card_phrase(cards[0], "indefinite object")
    if is_move:
        return msg("{top} takes a pile that starts with {card}.", top=top, card=card)
    return msg("{top} takes {card}.", top=top, card=card)
