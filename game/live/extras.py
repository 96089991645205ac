"""What is known about a table besides its log. It comes from the models."""

from msgspec import Struct

from game.live.state import TableState


class Identity(Struct, frozen=True):
    id: int
    code: str
    secret: str


class Extras(Struct, frozen=True):
    owners: tuple[int | None, ...] = ()  # user ids, by seat
    names: tuple[str, ...] = ()
    assisted: bool = False  # the current round
    next_table: str | None = None

    def seat_of(self, user_id: int | None, state: TableState) -> int | None:
        """The user's seat. If they own several, the one that plays soonest."""
        if user_id is None:
            return None
        owned = [seat for seat, owner in enumerate(self.owners) if owner == user_id]
        if state.turn is None:
            return next((s for s in (*state.awaited, *owned) if s in owned), None)
        return next((seat for seat in owned if seat >= state.turn), next(iter(owned), None))
