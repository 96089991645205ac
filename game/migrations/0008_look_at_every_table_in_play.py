"""Makes every table in play due, so that a job fills in whom it waits for, or plays on."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def make_due(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("game", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(status="playing").update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("game", "0007_deadlines_outbox_and_checkpoints")]
    operations = [migrations.RunPython(make_due, migrations.RunPython.noop)]
