"""The eight piles around the stock, and what each will take."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from game.engine.actions import Move, PileName, Play
from game.engine.cards import ACE, Card, Cards, color_name, fits, is_king, is_red, rank, rank_word

# Bottom to top. Never changed in place.
Piles: TypeAlias = dict[PileName, Cards]

SIDES: Final[tuple[PileName, ...]] = ("N", "E", "S", "W")
CORNERS: Final[tuple[PileName, ...]] = ("NE", "SE", "SW", "NW")
PILE_NAMES: Final = SIDES + CORNERS


def takes(piles: Piles, name: PileName, card: Card) -> bool:
    """Whether `card` can be played from a hand onto the named pile."""
    if pile := piles[name]:
        return fits(card, pile[-1])
    return name in SIDES or is_king(card)


def plays(piles: Piles, hand: Iterable[Card]) -> list[Play]:
    return [Play(card, to) for card in hand for to in PILE_NAMES if takes(piles, to, card)]


def moves(piles: Piles) -> list[Move]:
    return [
        Move(side, to)
        for side in SIDES
        if piles[side]
        for to in PILE_NAMES
        if not is_empty_side(piles, to) and takes(piles, to, piles[side][0])
    ]


def is_empty_side(piles: Piles, name: PileName) -> bool:
    return name in SIDES and not piles[name]


def after(piles: Piles, action: Play | Move) -> Piles:
    """The piles once a legal action has been made."""
    if isinstance(action, Play):
        return {**piles, action.to: (*piles[action.to], action.card)}
    return {**piles, action.to: piles[action.to] + piles[action.source], action.source: ()}


def why_not(piles: Piles, action: Play | Move) -> str:
    """Explain to a player why the piles do not allow an action."""
    if isinstance(action, Move):
        if action.source in CORNERS:
            return "Corner piles never move."
        if not piles[action.source]:
            return "There is no pile there to move."
        if action.source == action.to:
            return "A pile can't move onto itself."
        if is_empty_side(piles, action.to):
            return "An empty side takes a card from your hand, not a pile."
    if not piles[action.to]:
        return "Only a king can start a corner."
    top = piles[action.to][-1]
    if rank(top) == ACE:
        return "Nothing goes on an ace."
    wanted = f"{'black' if is_red(top) else 'red'} {rank_word(rank(top) - 1)}"
    if isinstance(action, Move):
        return f"A {color_name(top)} takes a pile that starts with a {wanted}."
    return f"A {color_name(top)} takes a {wanted}."
