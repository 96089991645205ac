"""What each kind of table allows. A rule that depends on the kind is a field here."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.table.entries import Kind

RunBy: TypeAlias = Literal["host", "lobby", "tournament"]

USUAL_CLOCK: Final = 60


class Policy(Struct, frozen=True, kw_only=True):
    """The defaults are those of a table for friends, less what few other kinds allow."""

    run_by: RunBy = "host"  # Who deals. Only "host" has one.
    is_dealt_at_once: bool = False
    is_open: bool = True  # People can sit down, and the host can change the seats and the rules.
    can_be_listed: bool = False
    can_become_a_club: bool = False
    can_sit_twice: bool = True  # after leaving the waiting room, or being removed from it
    # Which seats someone may ask for: a guest's, to get it back, or a computer's as well.
    asking: Literal["any_seat", "own_seat", "never"] = "any_seat"
    among_strangers: bool = False  # No typing or shared devices, and names stay as they were.
    can_help: bool = False  # The host can give one person hints, undo and fewer cards.
    members_can_chat: bool = False  # Those of its club, while they watch.
    can_stop: bool = True
    can_rematch: bool = True
    # With nobody connected, a live game "rests": its clock stops. Otherwise the table always has a
    # time limit, and once Smart has every seat, the game either "ends" or "goes_on" to its finish.
    unattended: Literal["rests", "ends", "goes_on"] = "rests"
    scores_when_stopped: bool = False
    cards_can_be_known: bool = False  # beforehand, so it is never rated
    repeats_a_deal: bool = False  # so it has no outcomes, and no shuffle to check

    @property
    def has_host(self) -> bool:
        return self.run_by == "host"

    @property
    def can_have_a_call(self) -> bool:
        return not (self.among_strangers or self.cards_can_be_known)

    @property
    def rests(self) -> bool:
        return self.unattended == "rests"


_STRANGERS: Final = Policy(
    asking="never", among_strangers=True, can_stop=False, can_rematch=False, unattended="ends"
)
_KNOWN_CARDS: Final = Policy(is_open=False, asking="never", cards_can_be_known=True)

POLICIES: Final[dict[Kind, Policy]] = {
    "own": Policy(can_be_listed=True, can_become_a_club=True, can_help=True),
    "club": Policy(can_help=True, members_can_chat=True),
    "listed": replace(_STRANGERS, can_be_listed=True, can_sit_twice=False),
    "quick": replace(_STRANGERS, run_by="lobby", is_open=False),
    "tournament": Policy(
        run_by="tournament",
        is_dealt_at_once=True,
        is_open=False,
        asking="own_seat",
        members_can_chat=True,
        can_stop=False,
        can_rematch=False,
        unattended="goes_on",
        scores_when_stopped=True,
    ),
    "daily": replace(_KNOWN_CARDS, is_dealt_at_once=True, can_stop=False, can_rematch=False),
    "retry": replace(_KNOWN_CARDS, repeats_a_deal=True),
}
STRANGERS_KINDS: Final = [kind for kind, policy in POLICIES.items() if policy.among_strangers]
