"""What a player can do in a turn, in the form that `legal` lists it."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from game.engine.cards import Card

PileName: TypeAlias = Literal["N", "E", "S", "W", "NE", "SE", "SW", "NW"]


class Play(Struct, frozen=True, tag="play"):
    card: Card
    to: PileName


class Move(Struct, frozen=True, tag="move"):
    source: PileName = field(name="from")
    to: PileName


class End(Struct, frozen=True, tag="end"):
    pass


Action: TypeAlias = Play | Move | End


class IllegalActionError(ValueError):
    """The rules forbid the action. The message tells the player why."""
