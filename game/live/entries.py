"""The rows of a table's log.

This is a stored format: what was written once must replay the same in every later release. Give a
new field a default, and rename nothing. Entries name seats, never people.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from game.computer.levels import Level
from game.engine.actions import Action
from game.engine.cards import Cards
from game.engine.rules import Rules

SeatKind: TypeAlias = Literal["human"] | Level
Pace: TypeAlias = Literal["relaxed", "normal", "fast", "instant"]
UndoMode: TypeAlias = Literal["free", "turn", "off"]


class Settings(Struct, frozen=True):
    rules: Rules = Rules()
    pace: Pace = "normal"
    undo: UndoMode = "free"  # the most that is allowed: with two people, "free" acts as "turn"
    hints: bool | None = None  # None: only for one person against computers


class Opened(Struct, frozen=True, tag="opened"):
    seats: tuple[SeatKind, ...]
    taken: tuple[int, ...]
    host: int
    settings: Settings


class Sat(Struct, frozen=True, tag="sat"):
    seat: int
    nonce: str


class Left(Struct, frozen=True, tag="left"):
    seat: int


class Assigned(Struct, frozen=True, tag="assigned"):
    """Before the deal, the host gave a seat to a computer or made it free."""

    seat: int
    kind: SeatKind


class Dealt(Struct, frozen=True, tag="dealt"):
    """The first deal drops the free seats, so `first` counts only those that remain."""

    rules: Rules
    deck: Cards
    first: int
    nonces: tuple[str, ...]


class Acted(Struct, frozen=True, tag="acted"):
    seat: int
    action: Action


class Undid(Struct, frozen=True, tag="undid"):
    seat: int
    restores: int  # a version


class Readied(Struct, frozen=True, tag="readied"):
    seat: int


class Rematched(Struct, frozen=True, tag="rematched"):
    """The table has a successor. A match still in play is abandoned."""

    seat: int


class Paced(Struct, frozen=True, tag="paced"):
    pace: Pace


Entry: TypeAlias = (
    Paced | Opened | Sat | Left | Assigned | Dealt | Acted | Undid | Readied | Rematched
)


class Row(Struct, frozen=True):
    version: int
    entry: Entry
    command: str = ""  # `commands.key` of what caused it; empty if the table did it by itself
