"""Which of a table's players are rated, and against whom. It reads only what the game stored."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import Final, NamedTuple, TypeAlias

from game.models import Seat, Table
from game.table.state import STAND_IN

# A game against computers that is left untouched for this long has been given up.
IDLE: Final = timedelta(days=7)

# A user's id, a computer's level, or None for a person who has no rating of their own.
Opponent: TypeAlias = int | str | None


class Outcome(NamedTuple):
    user_id: int
    at: datetime
    beat: list[Opponent]
    lost_to: list[Opponent]
    gave_up: bool = False  # `lost_to` is then everyone, of whom the weakest counts


def outcomes(table: Table, now: datetime) -> list[Outcome]:
    """Those that are known so far, since someone can leave a game that then goes on."""
    # A daily deal's cards can be learned beforehand, in another browser.
    is_known = table.daily or table.uncounted == Table.Uncounted.RETRIED
    if not table.is_dealt or is_known or table.rounds.filter(assisted=True).exists():
        return []
    seats = list(table.seats.all())
    if walked_away := _of_someone_who_walked_away(table, seats, now):
        return walked_away
    found = _of_leavers(table, seats)
    if table.finished_at:
        found += _of_those_who_stayed(table, seats, table.finished_at)
    return found


def _of_someone_who_walked_away(table: Table, seats: list[Seat], now: datetime) -> list[Outcome]:
    """Or else closing the tab would be a way never to lose. The game can still be finished."""
    people, end = [seat for seat in seats if seat.is_person], table.finished_at or now
    if table.days or len(people) != 1 or not people[0].owner_id or end - table.created_at < IDLE:
        return []
    times = [
        *table.log.filter(created_at__lte=end)
        .order_by("version")
        .values_list("created_at", flat=True),
        end,
    ]
    others = [_opponent(seat) for seat in seats if not seat.is_person]
    for last, following in pairwise(times):
        if following - last >= IDLE and _has_had_a_turn(table, people[0].number, last):
            return [Outcome(people[0].owner_id, last + IDLE, [], others, gave_up=True)]
    return []


def _of_leavers(table: Table, seats: list[Seat]) -> list[Outcome]:
    found = []
    for user_id in table.leavers.values_list("pk", flat=True):
        rows = table.log.filter(entry__type="left", created_at__gte=table.dealt_at)
        # A latecomer may have the seat now, and then only the log knows which it was.
        own = [seat.number for seat in seats if seat.user_id == user_id and seat.left]
        row = (rows.filter(entry__seat__in=own) if own else rows).order_by("version").first()
        if row and _has_had_a_turn(table, row.entry["seat"], row.created_at):
            others = [_opponent(seat) for seat in seats if seat.number != row.entry["seat"]]
            found.append(Outcome(user_id, row.created_at, [], others, gave_up=True))
    return found


def _of_those_who_stayed(table: Table, seats: list[Seat], at: datetime) -> list[Outcome]:
    owners = [seat.owner_id for seat in seats]
    # Someone with two seats has seen two hands.
    own = {
        seat.owner_id: seat for seat in seats if seat.owner_id and owners.count(seat.owner_id) == 1
    }
    if table.status == Table.Status.FINISHED and not table.uncounted:
        late = _changed_hands(table) if len(own) > 1 else set()
        return [
            Outcome(
                user_id,
                at,
                [_opponent(other) for other in seats if seat.won and not other.won],
                [_opponent(other) for other in seats if other.won and not seat.won],
            )
            for user_id, seat in own.items()
            if not seat.absent and seat.number not in late
        ]
    # A group may agree to stop, but someone alone who stops or deals again has given up.
    ended_for_them = table.log.filter(
        entry__type__in=["closed", *(["stopped"] * (table.run_by != "host"))]
    )
    if len(set(filter(None, owners))) != 1 or ended_for_them.exists():
        return []
    return [
        Outcome(user_id, at, [], [_opponent(s) for s in seats if s != seat], gave_up=True)
        for user_id, seat in own.items()
        if _has_had_a_turn(table, seat.number, at)
    ]


def _opponent(seat: Seat) -> Opponent:
    if seat.left or seat.absent:
        return STAND_IN
    if not seat.is_person:
        return seat.kind
    return None if seat.shares_device else seat.user_id


def _has_had_a_turn(table: Table, seat: int, by: datetime) -> bool:
    turns = table.log.filter(entry__seat=seat, entry__action__type="end", created_at__lte=by)
    return turns.exists() or table.rounds.filter(finished_at__lt=by).exists()


def _changed_hands(table: Table) -> set[int]:
    """The seats whose present owners did not play them from the deal."""
    rows = table.log.filter(entry__type="admitted", created_at__gte=table.dealt_at)
    return {seat for entry in rows.values_list("entry", flat=True) for seat in entry["seats"]}
