"""Fills in the new columns for tables that are already stored."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    tables, seats, rounds = (
        apps.get_model("game", name).objects.using(alias) for name in ("Table", "Seat", "Round")
    )
    for seat in seats.filter(left=True).exclude(user=None):
        seat.table.leavers.add(seat.user_id)
    first_round = rounds.filter(table=OuterRef("pk"), number=1)
    tables.update(dealt_at=Subquery(first_round.values("started_at")))
    for pk in list(tables.exclude(previous=None).order_by("pk").values_list("pk", flat=True)):
        table = tables.select_related("previous").get(pk=pk)
        previous = table.previous
        table.first_id = previous.first_id or previous.pk
        table.earlier_games = previous.earlier_games + (previous.status == "finished")
        table.save()
        earlier = list(previous.seats.filter(left=False))
        for seat in table.seats.exclude(kind="human", user=None):
            same = [s for s in earlier if (s.user_id, s.kind) == (seat.user_id, seat.kind)]
            if same:
                earlier.remove(same[0])
                seat.earlier_wins = same[0].earlier_wins + same[0].won
                seat.save()


class Migration(migrations.Migration):
    dependencies = [("game", "0002_playing_with_people")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
