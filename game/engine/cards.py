"""Cards, written rank then suit: "TH" is the ten of hearts."""

from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
ACE: Final = 1
KING: Final = 13
DECK: Final[Cards] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_WORDS: Final = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUIT_WORDS: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[0]) + 1


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def is_king(card: Card) -> bool:
    return card[0] == "K"


def fits(card: Card, top: Card) -> bool:
    """Whether `card` is one rank below `top` and of the other color."""
    return rank(card) + 1 == rank(top) and is_red(card) != is_red(top)


def rank_word(number: int) -> str:
    return _RANK_WORDS.get(number, str(number))


def color_name(card: Card) -> str:
    """The card as it matters in play: "red 6"."""
    return f"{'red' if is_red(card) else 'black'} {rank_word(rank(card))}"


def full_name(card: Card) -> str:
    """The card as it is printed: "6 of hearts"."""
    return f"{rank_word(rank(card))} of {_SUIT_WORDS[card[1]]}"
