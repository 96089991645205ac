"""Records how each person did in a club's game, once it is over."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import User
from game.clubs import points
from game.clubs.points import Merit
from game.common.clock import Clock
from game.models import Club, ClubResult, OutboxMessage, Seat, Table
from game.store.outbox import consumer


@consumer("record_club_result", "match_ended")
def record_result(message: OutboxMessage, clock: Clock) -> None:
    if club := message.table.club:
        record(club, [message.table])


@transaction.atomic
def record(club: Club, tables: Iterable[Table]) -> None:
    """Recording a game again does nothing."""
    rows = [row for table in tables for row in _results(club, table)]
    lasting = User.lock_active({row.user_id for row in rows}, or_banned=True)
    kept = [row for row in rows if row.user_id in lasting]
    ClubResult.objects.bulk_create(kept, ignore_conflicts=True, batch_size=500)


def merit_of(table: Table, seat: Seat) -> Merit:
    rounds = sorted(table.rounds.all(), key=lambda each: each.number)
    by_round = [each.points[seat.number] for each in rounds if each.points]
    return points.merit(table.scoring, seat.won, seat.score, by_round)


def _results(club: Club, table: Table) -> list[ClubResult]:
    """Places are among people only, so that adding Easy earns nobody points. Leaving is last."""
    people = [seat for seat in table.seats.all() if seat.user_id and not seat.absent]
    if table.status != Table.Status.FINISHED or table.uncounted or len(people) < 2:
        return []
    merits = [(-1,) if seat.left else merit_of(table, seat) for seat in people]
    return [
        ClubResult(
            club=club,
            season=club.season,
            table=table,
            seat=seat.number,
            user_id=seat.user_id or 0,
            sharer=seat.name if seat.shares_device else "",
            points=scored,
            won=seat.won and not seat.left,
        )
        for seat, scored in zip(people, points.for_places(merits), strict=True)
    ]
