"""Positions as short text, for tests and data.

    hands: 6H 2C / KD 9S; N: 8D 7S; E: 4C; NE: KS; stock: 3D JH; turn: 1; passes: 1; acted

Fields are separated by semicolons or new lines, and hands by slashes. Piles run bottom to top and
the stock top to bottom. Only `hands` is required, and the cards need not make a whole deck.
"""

import re
from collections import Counter
from itertools import chain
from typing import Final

from game.engine.cards import DECK, Cards
from game.engine.piles import PILE_NAMES
from game.engine.position import Position
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS

_COUNTS: Final = ("turn", "passes")
_FLAGS: Final = ("acted", "over")
_FIELDS: Final = ("hands", *PILE_NAMES, "stock", *_COUNTS, *_FLAGS)


class NotationError(ValueError):
    """The text does not describe a position."""


def write(position: Position) -> str:
    fields = [f"hands: {' / '.join(' '.join(hand) for hand in position.hands)}"]
    stacks = [*position.piles.items(), ("stock", position.stock)]
    fields += [f"{name}: {' '.join(cards)}" for name, cards in stacks if cards]
    fields += [f"{name}: {count}" for name in _COUNTS if (count := getattr(position, name))]
    fields += [name for name in _FLAGS if getattr(position, name)]
    return "; ".join(fields)


def read(text: str) -> Position:
    fields = _fields(text)
    position = Position(
        hands=tuple(_cards(hand) for hand in fields.get("hands", "").split("/")),
        stock=_cards(fields.get("stock", "")),
        piles={name: _cards(fields.get(name, "")) for name in PILE_NAMES},
        turn=_count(fields.get("turn", "0")),
        passes=_count(fields.get("passes", "0")),
        acted="acted" in fields,
        over="over" in fields,
    )
    if not MIN_PLAYERS <= len(position.hands) <= MAX_PLAYERS:
        raise NotationError(f"Give {MIN_PLAYERS} to {MAX_PLAYERS} hands, separated by slashes.")
    if position.turn >= len(position.hands):
        raise NotationError(f"There is no seat {position.turn}.")
    copies = Counter(chain(*position.hands, *position.piles.values(), position.stock))
    if doubled := [card for card, count in copies.items() if count > 1]:
        raise NotationError(f"{doubled[0]} appears twice.")
    return position


def _fields(text: str) -> dict[str, str]:
    spellings = {name.lower(): name for name in _FIELDS}
    fields: dict[str, str] = {}
    for part in filter(str.strip, re.split(r"[;\n]", text)):
        written, _, value = (piece.strip() for piece in part.partition(":"))
        name = spellings.get(written.lower())
        if name is None:
            raise NotationError(f"{written!r} is not a field.")
        if name in fields:
            raise NotationError(f"{name} appears twice.")
        if name in _FLAGS and value:
            raise NotationError(f"{name} takes no value.")
        fields[name] = value
    return fields


def _cards(text: str) -> Cards:
    cards = tuple(text.upper().replace("10", "T").split())
    if unknown := [card for card in cards if card not in DECK]:
        raise NotationError(f"{unknown[0]!r} is not a card.")
    return cards


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise NotationError(f"{text!r} is not a small whole number.")
    return int(text)
