"""Tables as a spectator sees them, cut down to what `parts/small_table.html` draws."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Final, NamedTuple

from game.common import news
from game.common.errors import RefusedError
from game.common.messages import plural_msg
from game.common.translation import translate
from game.engine.piles import Piles
from game.engine.rules import MIN_PLAYERS
from game.models import Table
from game.protocol.frames import StateFrame
from game.protocol.state_frames import public_frame
from game.services import lookup, presence
from game.store import load_table
from game.table.reducer import advance
from game.table.state import TableState
from game.table.table_identity import TableIdentity

MOST_REMEMBERED: Final = 256
# Row by row, with the stock in the middle.
PLACES: Final = ("NW", "N", "NE", "W", "stock", "E", "SW", "S", "SE")


class Player(NamedTuple):
    user_id: int | None
    name: str
    face: str | None
    cards: int
    is_awaited: bool  # it is their turn, or the next deal waits for them
    is_away: bool
    has_stand_in: bool
    won: bool

    @property
    def cards_in_words(self) -> str:
        return translate(plural_msg("{count} card", "{count} cards", self.cards))


class SmallTable(NamedTuple):
    id: int
    code: str
    phase: str
    round: int
    stock: int
    # Each place with its pile's first and last cards. None if the viewer may not see them yet.
    piles: tuple[tuple[str, str], ...] | None
    players: tuple[Player, ...]
    dealer_id: int | None  # the host, if the first deal waits only for them
    is_resting: bool  # a slow game in which Smart has every seat


def seen_by(user_id: int | None, tables: Sequence[Table]) -> tuple[SmallTable, ...]:
    """It has no hand, even the viewer's own. Only a table that has changed is read from its log."""
    if not tables:
        return ()
    by_id = {table.pk: table.identity for table in tables}
    read = {pk: _read(by_id[pk], *rest) for pk, *rest in load_table.versions(by_id)}
    return tuple(_picture(by_id[pk], read[pk], user_id) for pk in by_id if pk in read)


def topics(tables: Iterable[SmallTable]) -> list[str]:
    """The news that may change those pictures."""
    found: list[str] = []
    for table in tables:
        found += news.table(table.id), news.plays(table.id)
        found += (news.presence(each.user_id) for each in table.players if each.user_id)
    return found


class _Snapshot(NamedTuple):
    frame: StateFrame  # a spectator's
    owners: Mapping[int, int | None]  # by seat
    is_resting: bool


@lru_cache(MOST_REMEMBERED)
def _read(table: TableIdentity, version: int, revision: int) -> _Snapshot:
    """The numbers serve only as the cache's key."""
    start, rows, owners = load_table.since(table.id, 0)
    state = reduce(advance, rows, start or TableState())
    frame = public_frame(table, state, owners, None, False)
    return _Snapshot(frame, dict(enumerate(owners.user_ids)), state.is_resting)


def _picture(table: TableIdentity, snapshot: _Snapshot, viewer: int | None) -> SmallTable:
    frame, owners, is_resting = snapshot
    is_on = frame.phase != "finished"
    present = presence.users_at(table.id) if is_on else set()
    players = tuple(
        Player(
            owners[number],
            translate(seat.name),
            seat.face,
            seat.cards,
            is_awaited=is_on and (number == frame.turn or number in frame.waiting_for),
            is_away=is_on and owners[number] not in (None, *present),
            has_stand_in=is_on and seat.stand_in,
            won=seat.won,
        )
        for number, seat in enumerate(frame.seats)
        if seat.name is not None
    )
    shown = pile_ends(frame.piles) if may_see_cards(table, viewer) else None
    can_be_dealt = frame.phase == "waiting" and len(players) >= MIN_PLAYERS
    dealer = owners[frame.host] if can_be_dealt and frame.host is not None else None
    game = frame.phase, frame.round, frame.stock
    return SmallTable(table.id, table.code, *game, shown, players, dealer, is_resting)


def pile_ends(piles: Piles) -> tuple[tuple[str, str], ...]:
    ends = {str(place): (*cards[:1], *cards[1:][-1:]) for place, cards in piles.items()}
    return tuple((place, " ".join(ends.get(place, ()))) for place in PLACES)


def may_see_cards(table: TableIdentity, user_id: int | None) -> bool:
    try:
        lookup.check_may_see(table, user_id)
    except RefusedError:
        return False
    return True
