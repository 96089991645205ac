"""Decides who won a match, how it ended for each person, and whether it is rated.

`store/outcomes.py` stores the verdict, and everything that shows or counts a result reads that.
docs/players/record.md has the same rules for players.
"""

from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.engine.choosing import changed_options
from game.table.state import SeatState, TableState

Ending: TypeAlias = Literal["played", "left", "excused"]
# How well a seat did, for comparing it with the others at its table. Higher is better.
Merit: TypeAlias = tuple[int, ...]

# Half of the 120 points for first place. It divides evenly among one to five opponents.
AVERAGE_POINTS: Final = 60


class Outcome(Struct, frozen=True):
    seat: int
    ending: Ending
    place: int | None  # among the people
    won: bool
    points: int | None = None  # for the place, if there was anyone to be placed against
    counts: bool = False  # in their own record
    rated: bool = False


class Verdict(Struct, frozen=True):
    winners: tuple[int, ...] = ()  # the seats that the match went to, computers' too
    outcomes: tuple[Outcome, ...] = ()  # first those who pressed Leave, in the order that they did


def verdict(state: TableState) -> Verdict:
    """Until the match is over, and if it is void, only those who pressed Leave have an outcome."""
    is_over = state.phase == "finished"
    if not (is_over or state.leavers):
        return Verdict()
    merits = _merits(state)
    winners = tuple(seat for seat, merit in merits.items() if merit == max(merits.values()))
    if state.policy.repeats_a_deal:
        return Verdict(winners)
    stayed = {
        seat: _ending(state, seat) for seat in state.people if not state.seats[seat].forfeited
    }
    placed = [merits.get(seat, ()) for seat, ending in stayed.items() if ending == "played"]
    opponents = len(stayed) + len(state.leavers) - 1

    def outcome(seat: int, person: SeatState, ending: Ending) -> Outcome:
        if ending == "excused":
            return Outcome(seat, ending, place=None, won=False)
        ahead, points = len(placed), 0
        if ending == "played":
            own = merits.get(seat, ())
            ahead, tied = sum(merit > own for merit in placed), placed.count(own) - 1
            # By the share of opponents that they beat, where a tie is half.
            points = AVERAGE_POINTS * (2 * (opponents - ahead) - tied) // (opponents or 1)
        return Outcome(
            seat,
            ending,
            place=1 + ahead,
            won=ending == "played" and seat in winners,
            points=points if opponents else None,
            counts=person.had_turn,
            rated=state.rated and person.had_turn and not person.joined_late,
        )

    settled = [outcome(seat, person, "left") for seat, person in state.leavers]
    if is_over and not _is_void(state):
        settled += [outcome(seat, state.seats[seat], ending) for seat, ending in stayed.items()]
    return Verdict(winners, tuple(settled))


def is_rated(state: TableState, has_shared_device: bool) -> bool:
    """Before the deal, whether it would be. Whoever shares a device can see two hands."""
    if state.match:
        return state.rated
    if state.policy.cards_can_be_known or has_shared_device or state.has_helped_seat:
        return False
    computers = len(state.players) - len(state.people)
    if len(state.people) > 1 or not computers:
        return not state.settings.hints
    # The computers' own ratings were measured in this one game, and are wrong for any other.
    is_ladders_game = computers == 1 and not changed_options(state.settings.rules)
    return is_ladders_game and not state.hints and state.undo != "free"


def if_ended_now(state: TableState) -> Literal["win", "loss"] | None:
    """What it would be for the last person in the match, if they ended it now."""
    if state.match is None or state.phase == "finished" or len(state.people) != 1:
        return None
    own = verdict(replace(state, ended_early="abandoned")).outcomes[len(state.leavers) :]
    return next(("win" if each.won else "loss" for each in own if each.won or each.counts), None)


def _is_void(state: TableState) -> bool:
    """Whether the match was ended early in a way that settles nothing."""
    if state.ended_early in (None, "closed"):
        return state.ended_early == "closed"
    if _is_scored_as_it_stands(state):
        return not all(state.seats[seat].had_turn for seat in state.people)
    return len(state.people) > 1 and not state.is_deserted


def _is_scored_as_it_stands(state: TableState) -> bool:
    return state.policy.scores_when_stopped and not state.is_walkover


def _merits(state: TableState) -> dict[int, Merit]:
    """Of each seat that can win. Empty until the match is over, and if it is void."""
    match = state.match
    if state.phase != "finished" or _is_void(state):
        return {}
    if state.ended_early and not _is_scored_as_it_stands(state):
        # It is not scored, but someone whose opponents have all left has won.
        people = (seat for seat in state.people if not state.seats[seat].forfeited)
        return {seat: () for seat in people if _ending(state, seat) == "played"}
    if match is None or match.winners is None:
        return {}
    return {
        number: (number in match.winners, *match.scoring.merit(match.rules, match.results, number))
        for number, seat in enumerate(state.seats)
        if not seat.forfeited and not (seat.taken and _ending(state, number) == "left")
    }


def _ending(state: TableState, number: int) -> Ending:
    """For a person who still owns their seat."""
    seat = state.seats[number]
    has_computers = any(each.is_computer and not each.forfeited for each in state.seats)
    if state.ended_early and has_computers and not seat.has_stand_in:
        return "left"  # To end a game against computers is to give up.
    was_out_already = state.match and number in state.match.dropped_out and not seat.stand_in_turns
    if not seat.has_stand_in or was_out_already:
        return "played"
    return "excused" if seat.excused else "left"
