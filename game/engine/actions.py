"""What a player can do in a turn, in the form that `legal` lists it."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from game.engine.cards import Card

PileName: TypeAlias = Literal["N", "E", "S", "W", "NE", "SE", "SW", "NW"]


class Play(Struct, frozen=True, tag="play", omit_defaults=True):
    card: Card
    to: PileName
    stands_for: Card | None = field(default=None, name="as")  # for a joker

    @property
    def laid(self) -> Card:
        """The card as it will lie on the table."""
        return f"{self.card}={self.stands_for}" if self.stands_for else self.card


class Move(Struct, frozen=True, tag="move"):
    source: PileName = field(name="from")
    to: PileName


class End(Struct, frozen=True, tag="end"):
    pass


Action: TypeAlias = Play | Move | End


class IllegalActionError(ValueError):
    """The rules forbid the action. Its argument is a `Message` that tells the player why."""
