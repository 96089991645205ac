"""Where every card lies at one moment of a round."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.actions import PileName
from game.engine.cards import Cards
from game.engine.piles import Piles


class Position(Struct, frozen=True, gc=False):
    hands: tuple[Cards, ...]
    stock: Cards  # top card first
    piles: Piles
    turn: int
    passes: int = 0  # turns passed in a row

    # In this turn.
    drew: bool = False
    played: bool = False
    moved: bool = False
    forced: bool = False  # forced draws found a card to play

    # Tallies of the scoring systems that need them, each in the order it happened.
    fined: tuple[int, ...] = ()  # a seat for each chip paid for an idle turn
    carried: int = 0  # the pot that blocked rounds left to this one, under `pot`
    collected: tuple[tuple[PileName, int], ...] = ()  # corners, and who took them
    ran_out: tuple[int, ...] = ()

    over: bool = False
    blocked: bool = False

    @property
    def hand(self) -> Cards:
        """The hand of the player whose turn it is."""
        return self.hands[self.turn]

    @property
    def acted(self) -> bool:
        """If not, ending the turn is a pass."""
        return self.drew or self.played or self.moved

    @property
    def holders(self) -> list[int]:
        """The seats that still take turns. The others have run out or were not dealt in."""
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def with_hand(self, hand: Cards) -> "Position":
        hands = (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])
        return replace(self, hands=hands)


def next_of(seats: list[int], after: int) -> int:
    """The first of `seats` clockwise from a seat, which may be that seat itself."""
    return next((seat for seat in seats if seat > after), seats[0])
