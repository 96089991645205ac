"""Copies every row from one database to another with the same tables."""

from itertools import islice
from typing import Any, Final

from django.apps.registry import Apps
from django.db import connections, transaction
from django.db.models import AutoField, Field, Max, Min, Model

BATCH: Final = 2000


def replace_everything(source: str, target: str, apps: Apps) -> None:
    """Replace the target's rows in one transaction. Processes serving it can stay running."""
    every = apps.get_models(include_auto_created=True)
    models = [model for model in every if model._meta.label != "game.Installation"]
    tables = apps.get_model("game.Table")._default_manager
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        # Give tables ids that no process has open, so that a move on an old table is refused.
        highest = tables.using(target).aggregate(id=Max("pk"))["id"] or 0
        lowest = tables.using(source).aggregate(id=Min("pk"))["id"] or 1
        shift = max(0, highest + 1 - lowest)
        for model in models:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        for model in models:
            _copy(model, source, target, shift)
            if database.vendor == "postgresql" and isinstance(model._meta.pk, AutoField):
                _raise_sequence(model, target)


def _raise_sequence(model: type[Model], target: str) -> None:
    """Make new ids start past the copied ones. Never lowers it: a rollback would not undo that."""
    highest = model._default_manager.using(target).aggregate(id=Max("pk"))["id"] or 0
    with connections[target].cursor() as cursor:
        cursor.execute(
            "SELECT setval(name, GREATEST(nextval(name), %s))"
            " FROM pg_get_serial_sequence(%s, %s) AS name",
            [highest, model._meta.db_table, model._meta.pk.column],
        )


def _copy(model: type[Model], source: str, target: str, shift: int) -> None:
    """Copy one model's rows. In SQL, since the ORM would stamp new times on them."""
    database, fields = connections[target], model._meta.concrete_fields
    name = database.ops.quote_name
    columns = ", ".join(name(str(field.column)) for field in fields)
    blanks = ", ".join("%s" for _ in fields)
    statement = f"INSERT INTO {name(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    table = model._meta.apps.get_model("game.Table")
    shifted = [field for field in fields if field.related_model is table or field is table._meta.pk]

    def prepared(field: "Field[Any, Any]", value: Any) -> Any:
        return field.get_db_prep_save(
            value + shift if value and field in shifted else value, database
        )

    stored = model._default_manager.using(source).values_list(*(field.attname for field in fields))
    rows = stored.order_by().iterator(BATCH)
    with database.cursor() as cursor:
        while batch := [list(map(prepared, fields, row)) for row in islice(rows, BATCH)]:
            cursor.executemany(statement, batch)
