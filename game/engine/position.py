"""Where every card lies at one moment of a round."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.cards import Cards
from game.engine.piles import Piles


class Position(Struct, frozen=True):
    hands: tuple[Cards, ...]
    stock: Cards  # top card first
    piles: Piles
    turn: int
    passes: int = 0  # turns passed in a row
    acted: bool = False  # a card was drawn or played, or a pile moved, in this turn
    over: bool = False

    @property
    def hand(self) -> Cards:
        """The hand of the player whose turn it is."""
        return self.hands[self.turn]

    @property
    def went_out(self) -> int | None:
        return self.turn if self.over and not self.hand else None

    def with_hand(self, hand: Cards) -> "Position":
        hands = (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])
        return replace(self, hands=hands)
