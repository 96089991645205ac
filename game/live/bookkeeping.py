"""What each entry of the log means for the models that pages and the admin query."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet
from msgspec import Struct

from game.engine.rules import MAX_PLAYERS
from game.live import entries, founding
from game.live.entries import Row, SeatEntry
from game.live.state import TableState
from game.models import Round, Seat, SeatRequest, Table


class Change(Struct, frozen=True):
    table_id: int
    row: Row
    state: TableState  # once the row is applied
    # Who gets the seat, if the row gives one away.
    user_id: int | None = None
    name: str = ""

    @property
    def is_ordinary_play(self) -> bool:
        """It touches only the log, and everyone at the table sees it made."""
        return isinstance(self.row.entry, entries.Acted) and self.state.phase == "playing"

    @property
    def table(self) -> QuerySet[Table]:
        return Table.objects.filter(pk=self.table_id)

    @property
    def seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table=self.table_id)


def follow(change: Change) -> None:
    state = change.state
    match entry := change.row.entry:
        case entries.Dealt():
            _begin_round(change)
        case entries.Acted() | entries.Stopped():
            _score(change)
        case entries.Undid() if state.undo == "free":
            mark_assisted(change.table_id, state)
        case entries.Configured(settings):
            change.table.update(scoring=settings.rules.scoring)
        case entries.Abandoned() | entries.Closed():
            _abandon(change)
        case entries.Rematched(seat):
            _abandon(change)
            founding.open_successor(change.table_id, state, host=seat)
        case _ if isinstance(entry, SeatEntry):
            _follow_seats(change, entry)


def mark_assisted(table_id: int, state: TableState) -> None:
    _current_round(table_id, state).update(assisted=True)


def _follow_seats(change: Change, entry: SeatEntry) -> None:
    match entry:
        case entries.Sat(seat):
            _give(change, seat)
        case entries.Admitted(seats):
            _admit(change, seats)
        case entries.Left(seat, also) if change.state.match:
            _leave(change, (seat, *also))
        case entries.Left(seat, also):
            _vacate(change, (seat, *also))
        case entries.Assigned(seat):
            _vacate(change, (seat,))
        case entries.Swapped(seat, other):
            _renumber(change, [(seat, MAX_PLAYERS), (other, seat), (MAX_PLAYERS, other)])
        case entries.TimedOut(seat):
            _follow_kinds(change, (seat,))
        case entries.StoodIn(seats) | entries.Returned(seats):
            _follow_kinds(change, seats)


def _follow_kinds(change: Change, seats: tuple[int, ...]) -> None:
    for seat in seats:
        change.seats.filter(number=seat).update(kind=change.state.seats[seat].kind)


def _change_hands(change: Change, seats: tuple[int, ...], **columns: object) -> None:
    _follow_kinds(change, seats)
    change.seats.filter(number__in=seats).update(**columns)
    _drop_requests(change, Q(seat__number__in=seats))


def _vacate(change: Change, seats: tuple[int, ...]) -> None:
    _change_hands(change, seats, user=None, name="", earlier_wins=0)


def _give(change: Change, seat: int) -> None:
    """Someone who sat out a game or two finds their tally as they left it."""
    series = change.table.get().series
    earlier = Seat.objects.filter(
        Q(table=series) | Q(table__first=series), user=change.user_id, name=change.name, left=False
    )
    last = earlier.exclude(table=change.table_id).order_by("table").last()
    wins = last.earlier_wins + last.won if last else 0
    _forget_left_seats(change)
    owner = {"user": change.user_id, "name": change.name, "left": False}
    _change_hands(change, (seat,), earlier_wins=wins, **owner)
    _drop_requests(change, Q(user=change.user_id))


def _admit(change: Change, seats: tuple[int, ...]) -> None:
    if change.seats.get(number=seats[0]).owner_id:
        _forget_left_seats(change)
        alone = {"name": ""} if len(seats) == 1 else {}
        _change_hands(change, seats, user=change.user_id, **alone)
    else:
        _give(change, seats[0])


def _leave(change: Change, seats: tuple[int, ...]) -> None:
    """The seat may go to a latecomer, so the table itself remembers who left."""
    if leaver := change.seats.get(number=seats[0]).user_id:
        change.table.get().leavers.add(leaver)
    _change_hands(change, seats, left=True)


def _forget_left_seats(change: Change) -> None:
    """Someone who comes back to another seat is still only one player."""
    change.seats.filter(user=change.user_id, left=True).update(user=None, name="")


def _drop_requests(change: Change, which: Q) -> None:
    if SeatRequest.objects.filter(which, seat__table=change.table_id).delete()[0]:
        change.table.update(revision=F("revision") + 1)


def _renumber(change: Change, moves: Iterable[tuple[int, int]]) -> None:
    for old, new in moves:
        if old != new:
            change.seats.filter(number=old).update(number=new)


def _begin_round(change: Change) -> None:
    state, now = change.state, change.row.at
    number = state.steps[-1].match.round
    Round.objects.create(
        table_id=change.table_id,
        number=number,
        started_at=now,
        assisted=state.settings.known_deal is not None,
    )
    if number == 1:
        change.table.update(status=Table.Status.PLAYING, dealt_at=now)
        change.seats.exclude(number__in=state.dealt_from).delete()
        _renumber(change, ((old, new) for new, old in enumerate(state.dealt_from)))


def _score(change: Change) -> None:
    state, now = change.state, change.row.at
    match = state.steps[-1].match
    if match.position.over:
        result = match.results[-1]
        _current_round(change.table_id, state).filter(finished_at=None).update(
            winners=result.winners, points=result.points, blocked=result.blocked, finished_at=now
        )
    for number, total in enumerate(match.totals):
        change.seats.filter(number=number).update(score=total, won=number in (match.winners or ()))
    if state.phase == "finished":
        change.table.update(status=Table.Status.FINISHED, finished_at=now)


def _abandon(change: Change) -> None:
    unfinished = change.table.filter(finished_at=None)
    unfinished.update(status=Table.Status.ABANDONED, finished_at=change.row.at)


def _current_round(table_id: int, state: TableState) -> QuerySet[Round]:
    return Round.objects.filter(table=table_id, number=state.steps[-1].match.round)
