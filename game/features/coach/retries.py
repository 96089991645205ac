"""Another try at a finished round, from its deal or from any later step, against computers."""

from typing import NamedTuple

from msgspec.structs import replace

from game.common.errors import RefusedError
from game.common.messages import msg
from game.engine.dealing import hand_sizes
from game.engine.scoring import SYSTEMS
from game.models import Table
from game.store import log
from game.table.entries import Acted, Dealt, KnownDeal, SeatKind, Settings
from game.table.state import TableState


class Retry(NamedTuple):
    seats: list[SeatKind]
    settings: Settings
    characters: dict[int, tuple[str, str]]  # the computers' names and faces, by their new seats


def plan(table: Table, end: TableState, step: int, seat: int) -> Retry:
    """A table that goes on from a step of the round, with `seat` as the first seat.

    The deck is turned to match, and those who had dropped out of the match get no seat.
    """
    if step not in range(len(end.steps) - 1):
        raise RefusedError("malformed", msg("Choose a turn from before the round was over."))
    match = end.steps[step].match
    if seat not in match.position.holders:
        raise RefusedError("malformed", msg("Choose a player who still has cards."))

    rows = log.rows(table.pk, end.steps[0].version, end.steps[step].version)
    dealt, not_undone = rows[0].entry, {each.version for each in end.steps}
    assert isinstance(dealt, Dealt)
    entries = (row.entry for row in rows if row.version in not_undone)
    actions = (*dealt.actions, *(each.action for each in entries if isinstance(each, Acted)))

    seats = [each for each in range(len(end.seats)) if each not in match.dropped_out]
    turn = seats.index(seat)
    fewer = [dealt.fewer_cards[each] for each in seats if dealt.fewer_cards]
    sizes = hand_sizes(dealt.rules, len(seats), fewer_cards=fewer)
    cut, hands = sum(sizes[:turn]), sum(sizes)
    deck = (*dealt.deck[cut:hands], *dealt.deck[:cut], *dealt.deck[hands:])
    first = (seats.index(dealt.first) - turn) % len(seats)
    deal = KnownDeal(deck, first, len(seats), (*fewer[turn:], *fewer[:turn]), actions)

    kinds: list[SeatKind] = ["human"]
    characters, stored = {}, list(table.seats.all())
    for new, old in enumerate((*seats[turn + 1 :], *seats[:turn]), 1):
        kind = end.seats[old].kind
        kinds.append("smart" if kind == "human" else kind)
        if not stored[old].is_person:
            characters[new] = stored[old].name, stored[old].face
    one_round = SYSTEMS[dealt.rules.scoring].has_one_round
    rules = dealt.rules if one_round else replace(dealt.rules, scoring="single", target=25)
    return Retry(kinds, Settings(rules, known_deal=deal), characters)
