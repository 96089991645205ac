"""Copies every row from one database to another with the same tables."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Final, TypeAlias

from django.apps.registry import Apps
from django.db import connections, transaction
from django.db.models import AutoField, BigIntegerField, Field, Max, Min, Model, TextField
from django.db.models.functions import Cast

BATCH: Final = 2000
ATTACHED_BATCH: Final = 100_000
# These are about the computer that the site runs on, and not about its games.
NOT_COPIED: Final = ("game.Installation", "game.HostingSettings", "game.ServiceStatus")

Progress: TypeAlias = Callable[[int, int], None]  # is given the rows copied so far, and in all


def replace_everything(
    source: str, target: str, apps: Apps, progress: Progress | None = None
) -> None:
    """Replace the target's rows in one transaction. Processes serving it can stay running.

    Close the target's connection afterward, since the source may be attached to it.
    """
    every = apps.get_models(include_auto_created=True)
    models = [model for model in every if model._meta.label not in NOT_COPIED]
    tables = apps.get_model("game.Table")._default_manager
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        # Give tables ids that no process has open, so that a move on an old table is refused.
        highest = tables.using(target).aggregate(id=Max("pk"))["id"] or 0
        lowest = tables.using(source).aggregate(id=Min("pk"))["id"] or 1
        shift = max(0, highest + 1 - lowest)
        for model in models:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        rows = sum(model._default_manager.using(source).count() for model in models)
        done = 0
        are_alike = connections[source].vendor == database.vendor == "sqlite"
        if are_alike:
            cursor.execute("ATTACH %s AS source", [str(connections[source].settings_dict["NAME"])])
        for model in models:
            copy = (
                _copy_attached(model, target, shift)
                if are_alike
                else _copy(model, source, target, shift)
            )
            for copied in copy:
                done += copied
                if progress:
                    progress(done, rows)
            if database.vendor == "postgresql" and isinstance(model._meta.pk, AutoField):
                _raise_sequence(model, target)
        if shift:
            _shift_admin_log(apps, target, shift)


def _shift_admin_log(apps: Apps, target: str, shift: int) -> None:
    """Django's log names a table by its id as text, which is no foreign key."""
    entries = apps.get_model("admin.LogEntry")._default_manager.using(target)
    of_tables = entries.filter(content_type__app_label="game", content_type__model="table")
    of_tables.update(object_id=Cast(Cast("object_id", BigIntegerField()) + shift, TextField()))


def _raise_sequence(model: type[Model], target: str) -> None:
    """Make new ids start past the copied ones. Never lowers it: a rollback would not undo that."""
    highest = model._default_manager.using(target).aggregate(id=Max("pk"))["id"] or 0
    with connections[target].cursor() as cursor:
        cursor.execute(
            "SELECT setval(name, GREATEST(nextval(name), %s))"
            " FROM pg_get_serial_sequence(%s, %s) AS name",
            [highest, model._meta.db_table, model._meta.pk.column],
        )


def _copy(model: type[Model], source: str, target: str, shift: int) -> Iterator[int]:
    """Yields the size of each batch. In SQL, since the ORM would stamp new times on the rows."""
    database, fields, shifted = connections[target], model._meta.concrete_fields, _table_ids(model)
    statement = f"{_insert_into(model, target)} VALUES ({', '.join('%s' for _ in fields)})"

    def prepared(field: "Field[Any, Any]", value: Any) -> Any:
        return field.get_db_prep_save(
            value + shift if value and field in shifted else value, database
        )

    stored = model._default_manager.using(source).values_list(*(field.attname for field in fields))
    rows = stored.order_by().iterator(BATCH)
    with database.cursor() as cursor:
        while batch := [list(map(prepared, fields, row)) for row in islice(rows, BATCH)]:
            cursor.executemany(statement, batch)
            yield len(batch)


def _copy_attached(model: type[Model], target: str, shift: int) -> Iterator[int]:
    """The same between two SQLite files, where no row need pass through Python."""
    shifted, rows = _table_ids(model), f'source."{model._meta.db_table}"'
    values = (
        f'"{f.column}"' + (f" + {shift:d}" if f in shifted else "")
        for f in model._meta.concrete_fields
    )
    statement = f"{_insert_into(model, target)} SELECT {', '.join(values)} FROM {rows}"
    with connections[target].cursor() as cursor:
        first = -1
        while True:
            cursor.execute(f"SELECT MIN(rowid) FROM {rows} WHERE rowid >= %s", [first])
            if (first := cursor.fetchone()[0]) is None:
                return
            batch = [first, first + ATTACHED_BATCH - 1]
            cursor.execute(f"{statement} WHERE rowid BETWEEN %s AND %s", batch)
            first += ATTACHED_BATCH
            yield cursor.rowcount


def _insert_into(model: type[Model], target: str) -> str:
    name = connections[target].ops.quote_name
    columns = ", ".join(name(str(field.column)) for field in model._meta.concrete_fields)
    return f"INSERT INTO {name(model._meta.db_table)} ({columns})"


def _table_ids(model: type[Model]) -> list["Field[Any, Any]"]:
    table = model._meta.apps.get_model("game.Table")
    fields = model._meta.concrete_fields
    return [field for field in fields if field.related_model is table or field is table._meta.pk]
