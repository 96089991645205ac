"""What cards are called in sentences.

Each phrase is translated whole, for each part that it can play in a sentence, since "the red queen"
has a gender and a case in other languages. The browser looks the same phrases up.
"""

from collections.abc import Iterator
from typing import Final, Literal, TypeAlias, get_args

from game.common.messages import Message, context_msg
from game.engine.cards import DECK, Card, color_name, full_name

Role: TypeAlias = Literal[
    "name",
    "subject",
    "object",
    "indefinite subject",
    "indefinite object",
    "opening subject",
    "own subject",
    "pair subject",
]

_PATTERNS: Final[dict[Role, str]] = {
    "name": "{}",
    "subject": "the {}",
    "object": "the {}",
    "indefinite subject": "a {}",
    "indefinite object": "a {}",
    "opening subject": "A {}",
    "own subject": "your {}",
    "pair subject": "both {}s",
}
# A card that is called by its suit is the only one of its kind.
_BY_COLOR_ONLY: Final = (
    "indefinite subject",
    "indefinite object",
    "opening subject",
    "pair subject",
)


def card_phrase(card: Card, role: Role, by_suit: bool = False) -> Message:
    """Such as "the red 6", or with `by_suit` "the 6 of hearts"."""
    text = _PATTERNS[role].format(full_name(card) if by_suit else color_name(card))
    context = "card" if role == "name" else f"card, {role}"
    return context_msg(context, text)


def every_phrase() -> Iterator[Message]:
    """For the catalogs."""
    for role in get_args(Role):
        for by_suit in (False,) if role in _BY_COLOR_ONLY else (False, True):
            yield from (card_phrase(card, role, by_suit) for card in DECK)
