"""Positions as short text, for tests and data.

    hands: 6H 2C / KD 9S; N: 8D 7S; E: 4C; NE: KS; stock: 3D JH; turn: 1; passes: 1; drew

Fields are separated by semicolons or new lines, and hands by slashes. Piles run bottom to top and
the stock top to bottom. Only `hands` is required, and the cards need not make a whole deck.
A joker on a pile is written `X1=6H`. The other fields are those of `Position`, such as
`fined: 0 2` and `collected: NE=0`.
"""

import re
from collections import Counter
from itertools import chain
from typing import Final

from game.engine.actions import PileName
from game.engine.cards import DECK, JOKERS, Cards, is_joker, piece
from game.engine.piles import CORNERS, PILE_NAMES
from game.engine.position import Position
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS

_CARDS: Final = {*DECK, *JOKERS, *(f"{joker}={card}" for joker in JOKERS for card in DECK)}
_COUNTS: Final = ("turn", "passes", "carried")
_FLAGS: Final = ("drew", "played", "moved", "forced", "over", "blocked")
_SEAT_LISTS: Final = ("fined", "ran_out")
_FIELDS: Final = ("hands", *PILE_NAMES, "stock", *_COUNTS, *_SEAT_LISTS, "collected", *_FLAGS)


class NotationError(ValueError):
    """The text does not describe a position."""


def write(position: Position) -> str:
    fields = [f"hands: {' / '.join(' '.join(hand) for hand in position.hands)}"]
    stacks = [*position.piles.items(), ("stock", position.stock)]
    fields += [f"{name}: {' '.join(cards)}" for name, cards in stacks if cards]
    fields += [f"{name}: {count}" for name in _COUNTS if (count := getattr(position, name))]
    lists = {name: map(str, getattr(position, name)) for name in _SEAT_LISTS}
    lists["collected"] = map("{0[0]}={0[1]}".format, position.collected)
    fields += [f"{name}: {text}" for name, items in lists.items() if (text := " ".join(items))]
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
        carried=_count(fields.get("carried", "0")),
        fined=tuple(map(_count, fields.get("fined", "").split())),
        collected=tuple(map(_collected, fields.get("collected", "").split())),
        ran_out=tuple(map(_count, fields.get("ran_out", "").split())),
        **{name: name in fields for name in _FLAGS},
    )
    _check(position)
    return position


def _check(position: Position) -> None:
    if not MIN_PLAYERS <= len(position.hands) <= MAX_PLAYERS:
        raise NotationError(f"Give {MIN_PLAYERS} to {MAX_PLAYERS} hands, separated by slashes.")
    seats = [position.turn, *position.fined, *position.ran_out, *dict(position.collected).values()]
    if max(seats) >= len(position.hands):
        raise NotationError(f"There is no seat {max(seats)}.")
    held, laid = [*chain(*position.hands, position.stock)], [*chain(*position.piles.values())]
    if any(map(is_joker, laid)) or any(card != piece(card) for card in held):
        raise NotationError("A joker stands for a card when it is on a pile, and only then.")
    copies = Counter(map(piece, held + laid))
    if doubled := [card for card, count in copies.items() if count > 1]:
        raise NotationError(f"{doubled[0]} appears twice.")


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
    if unknown := [card for card in cards if card not in _CARDS]:
        raise NotationError(f"{unknown[0]!r} is not a card.")
    return cards


def _collected(text: str) -> tuple[PileName, int]:
    name, _, seat = text.upper().partition("=")
    for corner in CORNERS:
        if corner == name:
            return corner, _count(seat)
    raise NotationError(f"{name!r} is not a corner.")


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise NotationError(f"{text!r} is not a small whole number.")
    return int(text)
