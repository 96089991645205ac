"""Cards, written rank then suit: "TH" is the ten of hearts.

A joker is "X1" or "X2" in a hand. On the table it is the card it stands for, written "X1=6H".
"""

from functools import cache
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
DECK: Final[Cards] = tuple(rank + suit for suit in SUITS for rank in RANKS)
KINGS: Final[Cards] = tuple(f"K{suit}" for suit in SUITS)
JOKERS: Final[Cards] = ("X1", "X2")

_RANK_WORDS: Final = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUIT_WORDS: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def face(card: Card) -> Card:
    """What a card counts as on the table."""
    return card[-2:]


def piece(card: Card) -> Card:
    """The card itself, whatever it stands for."""
    return card[:2]


def is_joker(card: Card) -> bool:
    """Whether it is a joker that stands for nothing yet, and so has no rank or suit."""
    return card in JOKERS


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[-2]) + 1


def is_red(card: Card) -> bool:
    return card[-1] in "HD"


def is_king(card: Card) -> bool:
    return card[-2] == "K"


def is_ace(card: Card) -> bool:
    return card[-2] == "A"


@cache
def followers(top: Card, in_suit: bool = False) -> Cards:
    """The cards that fit on `top`: one rank lower, in the other color or else in its own suit."""
    lower = [card for card in DECK if rank(card) + 1 == rank(top)]
    return tuple(c for c in lower if (c[-1] == top[-1] if in_suit else is_red(c) != is_red(top)))


def color_name(card: Card) -> str:
    """The card as it usually matters in play: "red 6"."""
    return f"{'red' if is_red(card) else 'black'} {_rank_word(card)}"


def full_name(card: Card) -> str:
    """The card as it is printed: "6 of hearts"."""
    return f"{_rank_word(card)} of {_SUIT_WORDS[card[-1]]}"


def _rank_word(card: Card) -> str:
    return _RANK_WORDS.get(rank(card), str(rank(card)))
