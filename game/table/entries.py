"""The rows of a table's log.

This is a stored format: what was written once must replay the same in every later release. Give a
new field a default, and rename nothing. Entries name seats, never people.
"""

from datetime import UTC, datetime
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from game.computer.levels import Level
from game.engine.actions import Action
from game.engine.cards import Cards
from game.engine.rules import Rules

SeatKind: TypeAlias = Literal["human"] | Level
Pace: TypeAlias = Literal["relaxed", "normal", "fast", "instant"]
UndoMode: TypeAlias = Literal["free", "turn", "off"]
Days: TypeAlias = Literal[1, 2, 3, 7]
Kind: TypeAlias = Literal["own", "club", "listed", "quick", "tournament", "daily", "retry"]

LONG_AGO: Final = datetime.fromtimestamp(0, UTC)


class KnownDeal(Struct, frozen=True):
    """The cards of an earlier round, for another try."""

    deck: Cards
    first: int
    players: int
    # These two are as in `Dealt`.
    fewer_cards: tuple[int, ...] = ()
    actions: tuple[Action, ...] = ()


class Help(Struct, frozen=True):
    """What one person gets, whatever the table allows. They can also undo within a turn."""

    hints: bool
    fewer_cards: int  # in each deal, as far as `dealing.SMALLEST_HAND` allows


class Settings(Struct, frozen=True):
    rules: Rules = Rules()
    pace: Pace = "normal"
    undo: UndoMode = "free"  # the most that is allowed: with two people, "free" acts as "turn"
    hints: bool | None = None  # None: only for one person against computers
    clock: int | None = None  # seconds per turn
    known_deal: KnownDeal | None = None
    days: Days | None = None  # for each turn of a slow game, which has no `clock`


class Opened(Struct, frozen=True, tag="opened"):
    seats: tuple[SeatKind, ...]
    taken: tuple[int, ...]
    host: int | None
    settings: Settings
    kind: Kind = "own"
    help: dict[int, Help] = {}  # by seat, from the game before a rematch


class Sat(Struct, frozen=True, tag="sat"):
    seat: int
    nonce: str


class Stirred(Struct, frozen=True, tag="stirred"):
    """A player added randomness, which stays even if they go."""

    nonce: str


class Left(Struct, frozen=True, tag="left"):
    seat: int
    also: tuple[int, ...] = ()  # the other seats of the same device


class Assigned(Struct, frozen=True, tag="assigned"):
    """Before the deal, the host gave a seat to a computer or made it free."""

    seat: int
    kind: SeatKind


class Helped(Struct, frozen=True, tag="helped"):
    """Before the deal, the host gave a person help, or took it away."""

    seat: int
    help: Help | None


class Dealt(Struct, frozen=True, tag="dealt"):
    """The first deal drops the free seats, so `first` counts only those that remain."""

    rules: Rules
    deck: Cards
    first: int
    nonces: tuple[str, ...]
    rated: bool = False  # The first deal settles it for the whole match.
    fewer_cards: tuple[int, ...] = ()  # by seat, or empty if everyone gets a whole hand
    actions: tuple[Action, ...] = ()  # made already, when an earlier round is played on from them


class Acted(Struct, frozen=True, tag="acted"):
    seat: int
    action: Action


class Undid(Struct, frozen=True, tag="undid"):
    seat: int
    restores: int  # a version


class Hinted(Struct, frozen=True, tag="hinted"):
    seat: int


class Readied(Struct, frozen=True, tag="readied"):
    seat: int
    also: tuple[int, ...] = ()


class Rematched(Struct, frozen=True, tag="rematched"):
    """The table has a successor. A match still in play is abandoned."""

    seat: int


class Paced(Struct, frozen=True, tag="paced"):
    pace: Pace


class Configured(Struct, frozen=True, tag="configured"):
    settings: Settings
    new_seats: int = 0  # free ones, added because the new rules have room for them


class Listed(Struct, frozen=True, tag="listed"):
    """The host put the table in the lobby, or took it out. Its kind is "listed" for good."""

    listed: bool


class JoinedClub(Struct, frozen=True, tag="joined_club"):
    """The table's group has become a club."""


class Swapped(Struct, frozen=True, tag="swapped"):
    seat: int
    other: int


class Hosted(Struct, frozen=True, tag="hosted"):
    seat: int


class TimedOut(Struct, frozen=True, tag="timed_out"):
    """Smart plays the rest of the turn."""

    seat: int


class Extended(Struct, frozen=True, tag="extended"):
    """The deadline is moved, because of an outage. See `clocks.py`."""

    until: datetime


class StoodIn(Struct, frozen=True, tag="stood_in"):
    """Smart plays these seats until their owner returns."""

    seats: tuple[int, ...]
    by: int | None = None  # the seat that asked for it, if a player did
    no_show: bool = False  # They never came to a tournament's table.


class Promised(Struct, frozen=True, tag="promised"):
    """Smart plays these seats until the next deal, when they pass to someone who asked for them."""

    seats: tuple[int, ...]
    by: int  # the seat that vouched for the asker


class Returned(Struct, frozen=True, tag="returned"):
    seats: tuple[int, ...]


class Admitted(Struct, frozen=True, tag="admitted"):
    """The seats have a new owner: a latecomer, or the same person on another device."""

    seats: tuple[int, ...]
    after_leaving: bool = False  # The latecomer left this match earlier, and so has lost it.


class Stopped(Struct, frozen=True, tag="stopped"):
    """The match was ended early. The leader on finished rounds won, if there were any."""

    # Whether a first round is then scored as if it were blocked. True when a tournament's round
    # is ended, and in logs from before 0.3.
    counts: bool = True


class Abandoned(Struct, frozen=True, tag="abandoned"):
    """The table's only player gave it up, or everyone has left it. Nobody won."""


class Closed(Struct, frozen=True, tag="closed"):
    """An admin closed the table. Nobody won, and there is no rematch."""


SeatEntry: TypeAlias = (
    Sat
    | Left
    | Assigned
    | Helped
    | Swapped
    | Readied
    | TimedOut
    | StoodIn
    | Promised
    | Returned
    | Admitted
)
TableEntry: TypeAlias = (
    Opened
    | Stirred
    | Configured
    | Listed
    | JoinedClub
    | Hinted
    | Paced
    | Hosted
    | Extended
    | Rematched
    | Abandoned
    | Closed
)
GameEntry: TypeAlias = Dealt | Acted | Undid | Stopped
Entry: TypeAlias = SeatEntry | TableEntry | GameEntry


class Row(Struct, frozen=True):
    version: int
    entry: Entry
    command: str = ""  # `command_key` of what caused it; empty if the table did it by itself
    at: datetime = LONG_AGO  # clocks run from these times, so a deadline outlives its process
