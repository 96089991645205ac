"""Fills in the new columns, so that stored tables keep the names and the tally that they showed."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Exists, OuterRef, Q, Subquery

from game.common.names import numbered

BATCH = 500


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    tables, seats, log = rows("game.Table"), rows("game.Seat"), rows("game.LogRow")
    own_name = Subquery(rows("accounts.User").filter(pk=OuterRef("user")).values("name"))
    seats.filter(user=None).update(name="")
    seats.exclude(name="").update(shares_device=True)
    seats.filter(name="").exclude(user=None).update(name=own_name)
    rows("game.ChatLine").update(name=own_name)
    rows("game.SeatRequest").update(name=own_name)
    _mark_people(seats, log)
    _number_names(seats)
    _mark_uncounted(tables, log)
    _keep_past_winners(tables, seats, rows("game.PastWinner"))


def _mark_people(seats: Any, log: Any) -> None:
    dealt_to_a_person = Q(kind="human", table__dealt_at__isnull=False)
    seats.filter(Q(user__isnull=False) | Q(left=True) | dealt_to_a_person).update(is_person=True)
    # Only the log tells a deleted account's stand-in from a computer.
    stand_ins = log.filter(entry__type__in=["stood_in", "timed_out"])
    for table_id, entry in stand_ins.values_list("table", "entry"):
        numbers = entry.get("seats") or [entry["seat"]]
        seats.filter(table=table_id, number__in=numbers).update(is_person=True)
    # Someone who left and came back to another seat left the first one to the computer.
    came_back = seats.filter(
        table=OuterRef("table"), left=False, user__tables_left=OuterRef("table")
    )
    seats.filter(Exists(came_back), left=True, user=None).update(is_person=False, left=False)
    finished = seats.filter(table__status="finished", is_person=True, left=False)
    finished.exclude(kind="human").update(absent=True)


def _number_names(seats: Any) -> None:
    """Names were numbered in seat order each time they were shown. Store those numbers."""
    changed = defaultdict(list)
    columns = ("table", "pk", "kind", "name", "is_person")
    stored = seats.filter(left=False).order_by("table", "number").values_list(*columns)
    for _, at_one_table in groupby(stored.iterator(), key=lambda seat: seat[0]):
        taken: list[str] = []
        for _, pk, kind, name, is_person in at_one_table:
            if plain := name if is_person or kind == "human" else kind.title():
                taken.append(numbered(plain, taken))
                if taken[-1] != name:
                    changed[taken[-1]].append(pk)
    for name, pks in changed.items():
        for start in range(0, len(pks), BATCH):
            seats.filter(pk__in=pks[start : start + BATCH]).update(name=name)


def _mark_uncounted(tables: Any, log: Any) -> None:
    stopped = log.filter(entry__type="stopped").values("table")
    tables.filter(pk__in=stopped).update(uncounted="stopped")
    opened = log.filter(version=1, entry__settings__known_deal__has_key="deck")
    for table_id, entry in opened.values_list("table", "entry"):
        deal = log.filter(table=table_id, entry__type="dealt").order_by("version").first()
        if deal and deal.entry["deck"] == entry["settings"]["known_deal"]["deck"]:
            tables.filter(pk=table_id).update(uncounted="retried")


def _keep_past_winners(tables: Any, seats: Any, past_winners: Any) -> None:
    """People who are sitting out a group's latest game get their wins back when they return."""
    for latest in tables.exclude(first=None).filter(successor=None):
        series = seats.filter(Q(table=latest.first_id) | Q(table__first=latest.first_id))
        last_seats = {
            (seat.user_id, seat.shares_device and seat.name): seat
            for seat in series.exclude(user=None).order_by("table")
        }
        seated = set(series.filter(table=latest).values_list("name", flat=True))
        # A recovered seat carried its wins on under another user, and they must not count twice.
        unclaimed = series.exclude(table=latest).filter(won=True).count()
        unclaimed -= sum(series.filter(table=latest).values_list("earlier_wins", flat=True))
        for seat in last_seats.values():
            wins = seat.earlier_wins + (seat.won and not seat.left)
            if 0 < wins <= unclaimed and seat.name not in seated:
                unclaimed -= wins
                same = {
                    field: getattr(seat, field) for field in ("user_id", "name", "shares_device")
                }
                past_winners.create(table=latest, wins=wins, **same)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_seats_keep_their_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
