from typing import Any

from django.db import migrations
from django.db.models import Max


def mark_read(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    lines = apps.get_model("game", "ChatLine").objects.using(database)
    seats = apps.get_model("game", "Seat").objects.using(database)
    last = lines.aggregate(last=Max("pk"))["last"] or 0
    seats.filter(table__in=lines.values("table")).update(read_line=last)


class Migration(migrations.Migration):
    dependencies = [("game", "0009_slow_games_notifications_and_faces")]
    operations = [migrations.RunPython(mark_read, migrations.RunPython.noop)]
