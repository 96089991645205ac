"""Stores a match's verdict, in the transaction that settles it."""

from django.db.models import F
from msgspec.structs import asdict

from accounts.models import User
from game.models import Outcome
from game.store.change import Change
from game.table import outcomes


def settle(change: Change) -> None:
    """Call it while those who are leaving still have their seats."""
    verdict, seats = outcomes.verdict(change.state), list(change.seats.select_related("table"))
    lasting = User.lock_active([seat.user_id for seat in seats if seat.user_id], or_banned=True)
    rows = []
    for number, outcome in enumerate(verdict.outcomes):
        seat = seats[outcome.seat]
        row = Outcome(table=seat.table, number=number, settled_at=change.row.at, **asdict(outcome))
        row.shares_device, row.club_id = seat.shares_device, seat.table.club_id
        if seat.user_id in lasting:
            row.user_id, row.name = seat.user_id, seat.name
        rows.append(row)
    # A leaver's row is there already. They stay last, but others may come to share that place.
    Outcome.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["table", "number"],
        update_fields=["place", "points"],
    )
    winners = change.seats.filter(number__in=verdict.winners)
    if winners.update(won=True) and verdict.outcomes:
        excused = [each.seat for each in verdict.outcomes if each.ending == "excused"]
        winners.exclude(number__in=excused).update(wins=F("wins") + 1)
        change.table.update(games=F("games") + 1)
