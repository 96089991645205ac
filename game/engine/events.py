"""What happens in a round, for animation and the log of plays."""

from typing import TypeAlias

from msgspec import Struct, field

from game.engine.actions import PileName
from game.engine.cards import Card, Cards


class RoundBegan(Struct, frozen=True, gc=False, tag="deal"):
    first: int


class CardPlayed(Struct, frozen=True, gc=False, tag="play"):
    seat: int
    card: Card
    to: PileName


class PileMoved(Struct, frozen=True, gc=False, tag="move"):
    seat: int
    cards: Cards
    source: PileName = field(name="from")
    to: PileName


class CardsDrawn(Struct, frozen=True, gc=False, tag="draw"):
    seat: int
    count: int
    cards: Cards
    forced: bool  # by `draw_until_play`


class KingDrawn(Struct, frozen=True, gc=False, tag="king"):
    """It went from the stock to a corner, by `drawn_kings`, and is in no `CardsDrawn`."""

    seat: int
    card: Card
    to: PileName


class TurnEnded(Struct, frozen=True, gc=False, tag="end"):
    seat: int
    passed: bool


class RoundEnded(Struct, frozen=True, gc=False, tag="round_over"):
    went_out: int | None


Event: TypeAlias = (
    RoundBegan | CardPlayed | PileMoved | CardsDrawn | KingDrawn | TurnEnded | RoundEnded
)
Events: TypeAlias = tuple[Event, ...]
