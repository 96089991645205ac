"""Keeps the `Seat` rows in step with the log: who owns each, its name, and its wins."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F

from accounts.models import User
from game.common import faces
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.names import MAX_LENGTH, numbered
from game.engine.rules import MAX_PLAYERS
from game.models import Departure, FormerOwner, PastWinner, Seat, SeatRequest, seat_names
from game.store.change import Change
from game.table import entries
from game.table.entries import SeatEntry


def update(change: Change, entry: SeatEntry) -> None:
    match entry:
        case entries.Sat(seat):
            _give(change, seat)
        case entries.Admitted(seats) if change.seats.get(number=seats[0]).owner_id:
            _move(change, seats, lock_user(change.user_id).id, change.vouched)
        case entries.Admitted(seats):
            _give(change, seats[0])
        case entries.Promised(seats):
            _update(change, seats, next_user=lock_user(change.user_id).id)
            _drop_own_request(change, change.user_id)
            _end_requests(change, seats)
        case entries.Left(seat, also) if change.state.match:
            _reassign(change, (seat, *also), left=True)
        case entries.Left(seat, also):
            _vacate(change, (seat, *also))
        case entries.Assigned(seat):
            _vacate(change, (seat,))
        case entries.Swapped(seat, other):
            _renumber(change, [(seat, MAX_PLAYERS), (other, seat), (MAX_PLAYERS, other)])
        case entries.TimedOut(seat):
            _update(change, (seat,))
        case entries.StoodIn(seats) | entries.Returned(seats):
            _update(change, seats, next_user=None)


def add_free_seats(change: Change, count: int) -> None:
    total = len(change.state.seats)
    Seat.objects.bulk_create(
        Seat(table_id=change.table_id, number=number, kind="human")
        for number in range(total - count, total)
    )


def drop_free_seats(change: Change) -> None:
    kept = change.state.dealt_from
    change.seats.exclude(number__in=kept).delete()
    _renumber(change, ((old, new) for new, old in enumerate(kept)))


def end_claims_at_the_first_deal(change: Change) -> None:
    """In a slow game, where a host with a second browser could take any absent player's seat.

    Its owner is then out of this game, as if removed, and can't come back to a hand that was seen.
    """
    if change.state.settings.days:
        FormerOwner.objects.filter(seat__table=change.table_id, from_last_game=False).delete()


def hand_over_promised(change: Change) -> None:
    """At a deal or a rematch. If the asker has been banned or deleted, the owner keeps it."""
    seats = list(change.seats)
    active = User.lock_active([seat.next_user_id for seat in seats if seat.next_user_id])
    for user_id in active:
        _move(change, [s.number for s in seats if s.next_user_id == user_id], user_id, vouched=True)
    ended = [
        s.number for s in seats if s.next_user_id or s.kind != change.state.seats[s.number].kind
    ]
    _update(change, ended, next_user=None)


class LockedUser(NamedTuple):
    id: int
    name: str

    @property
    def face(self) -> str:
        return User.objects.get(pk=self.id).face


def lock_user(user_id: int | None) -> LockedUser:
    """Raises RefusedError if they were banned or deleted a moment ago. See `User.lock_active`."""
    for found in User.lock_active([user_id or 0]).items():
        return LockedUser(*found)
    raise RefusedError("forbidden", msg("That player is no longer on this site."))


def _give(change: Change, number: int) -> None:
    """Seat someone new. One who sat out a game or two finds their wins as they left them."""
    user = lock_user(change.user_id)
    name = change.name or user.name
    if not change.shares_device:
        FormerOwner.objects.filter(seat__table=change.table_id, user=change.user_id).delete()
        _forget_left_seats(change, change.user_id)
    _keep_wins(change, (number,))
    same = {"user": change.user_id, "shares_device": change.shares_device}
    wins = _take_wins(change, **same, **({"name": name} if change.shares_device else {}))
    people = PastWinner.objects.filter(table=change.table_id).exclude(user=None)
    taken = [*_names_beside(change, number), *people.values_list("name", flat=True)]
    given = name and numbered(name, taken)
    face = faces.free_face(change.face or user.face, _faces_beside(change, number))
    player = {"name": given, "face": face, "wins": wins, **same}
    _reassign(change, (number,), is_person=True, left=False, **player)
    _drop_own_request(change, change.user_id)
    if not user.name and not change.shares_device:
        User.objects.filter(pk=change.user_id or 0).update(name=name)


def _move(change: Change, numbers: Sequence[int], user_id: int, vouched: bool) -> None:
    """Pass seats to another browser. They keep their names and their wins."""
    seats = list(change.seats.filter(number__in=numbers))
    owners = User.lock_active([seat.user_id for seat in seats if seat.user_id])
    for seat in seats:
        if own_claim := seat.former_owners.filter(user=user_id).first():
            seat.former_owners.filter(pk__gte=own_claim.pk).delete()
        elif vouched and seat.user_id in owners:
            seat.former_owners.create(user_id=seat.user_id)
    _forget_left_seats(change, user_id)
    # Of a user's seats at one table, at most one is the user's own.
    own = None
    if not change.seats.filter(user=user_id, shares_device=False).exists():
        own = min(seats, key=lambda seat: seat.shares_device)
        User.objects.filter(pk=user_id, name="").update(
            name=own.name[:MAX_LENGTH], chosen_face=own.face
        )
    for seat in seats:
        _update(change, (seat.number,), user=user_id, next_user=None, shares_device=seat != own)
    _drop_own_request(change, user_id)
    _end_requests(change, numbers)


def _vacate(change: Change, numbers: Sequence[int]) -> None:
    """Take whoever has these seats out of them, leaving each free or to the log's computer."""
    if change.state.policy.among_strangers:
        seats = list(change.seats.filter(number__in=numbers, shares_device=False))
        lasting = User.lock_active([seat.user_id or 0 for seat in seats], or_banned=True)
        for seat in (each for each in seats if each.user_id in lasting):
            who = {"user_id": seat.user_id, "name": seat.name, "number": seat.number}
            Departure.objects.create(table_id=change.table_id, **who)
    _keep_wins(change, numbers)
    for number in numbers:
        kind = change.state.seats[number].kind
        name = face = ""
        if kind != "human":
            taken = _names_beside(change, number), _faces_beside(change, number)
            name, face = faces.free_character(kind, *taken)
        wins = _take_wins(change, user=None, name=name)
        nobody = {"user": None, "is_person": False, "shares_device": False, "left": False}
        _reassign(change, (number,), **nobody, name=name, face=face, wins=wins)


def _forget_left_seats(change: Change, user_id: int | None) -> None:
    """Give the seats that the user left to the computer, now that they have another."""
    left = change.seats.filter(user=user_id, left=True)
    _vacate(change, list(left.values_list("number", flat=True)))


def _keep_wins(change: Change, numbers: Sequence[int]) -> None:
    """Keep the wins of those who lose these seats in the group's tally."""
    for seat in change.seats.filter(number__in=numbers, wins__gt=0):
        if not seat.is_person or User.lock_active([seat.user_id or 0], or_banned=True):
            PastWinner.from_seat(seat).save()


def _take_wins(change: Change, **who: object) -> int:
    kept = PastWinner.objects.filter(table=change.table_id, **who)
    if wins := sum(kept.values_list("wins", flat=True)):
        kept.delete()
    return wins


def _names_beside(change: Change, number: int) -> list[str]:
    others = [seat for seat in change.seats.exclude(number=number) if not seat.is_free]
    return [*seat_names(others), *(seat.name for seat in others)]


def _faces_beside(change: Change, number: int) -> list[str]:
    return list(change.seats.exclude(number=number).values_list("face", flat=True))


def _reassign(change: Change, numbers: Sequence[int], **columns: object) -> None:
    """The seats are no longer the same player's, so every claim on them ends."""
    _update(change, numbers, next_user=None, **columns)
    FormerOwner.objects.filter(seat__table=change.table_id, seat__number__in=numbers).delete()
    _end_requests(change, numbers)


def _update(change: Change, numbers: Iterable[int], **columns: object) -> None:
    for number in numbers:
        change.seats.filter(number=number).update(kind=change.state.seats[number].kind, **columns)


def _end_requests(change: Change, numbers: Sequence[int]) -> None:
    """Those who did not get the seats keep their requests, marked so that they can be told."""
    asked = SeatRequest.objects.filter(seat__table=change.table_id, seat__number__in=numbers)
    if asked.filter(declined=False).update(declined=True, lapsed=True):
        change.table.update(revision=F("revision") + 1)


def _drop_own_request(change: Change, user_id: int | None) -> None:
    if SeatRequest.objects.filter(seat__table=change.table_id, user=user_id or 0).delete()[0]:
        change.table.update(revision=F("revision") + 1)


def _renumber(change: Change, moves: Iterable[tuple[int, int]]) -> None:
    for old, new in moves:
        if old != new:
            change.seats.filter(number=old).update(number=new)
