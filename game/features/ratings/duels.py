"""Whom a person is rated against in one game. It reads only the stored outcomes."""

from collections.abc import Mapping

from game.features.ratings import scale
from game.features.ratings.scale import Duel, Strength
from game.models import Outcome, Seat


def duels(
    own: Outcome, outcomes: list[Outcome], seats: list[Seat], people: Mapping[int, Strength]
) -> list[Duel]:
    """`people` has the strength of each user who has a rating."""
    if sum(seat.is_person for seat in seats) == len(outcomes) == 1:
        computer = seats[1 - own.seat]
        is_a_tie = own.won and computer.won
        return [] if is_a_tie else [Duel(*scale.of_computer(computer.kind), own.won)]
    # A leaver is rated as of that moment, when the others had no outcome yet and were ahead.
    known = [
        each for each in outcomes if each.number < own.number or each.settled_at == own.settled_at
    ]
    others = [each for each in known if each.user_id != own.user_id]
    results = [(each.user_id, True) for each in others if _beat(own, each)]
    results += [(each.user_id, False) for each in others if _beat(each, own)]
    staying = {each.user_id for each in outcomes if each not in known}
    staying |= {seat.owner_id for seat in seats if seat.owner_id} - {e.user_id for e in known}
    results += [(user, False) for user in sorted(staying, key=lambda user: user or 0)]
    return [Duel(*people.get(user or 0, scale.NEWCOMER), won) for user, won in results]


def _beat(one: Outcome, other: Outcome) -> bool:
    """A winner has beaten the others, and everyone who played has beaten anyone who left."""
    return (one.won and not other.won) or (one.ending == "played" and other.ending == "left")
