"""The log, which is the truth about a table, and the checkpoints that save reading all of it."""

from django.db import models

from game.models.tables import Table


class LogRow(models.Model):
    """Append-only. The unique version settles every race between tabs and between processes."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="log", db_index=False)
    version = models.PositiveIntegerField()
    entry = models.JSONField()
    command = models.CharField(max_length=32, blank=True)
    turn = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "version"], name="one_per_version"),
        )

    @classmethod
    def latest(cls, column: str, table: str) -> models.Subquery:
        """A column of the last row of the table that the outer query's `table` field names."""
        rows = cls.objects.filter(table=models.OuterRef(table)).order_by("-version")
        return models.Subquery(rows.values(column)[:1])


class Checkpoint(models.Model):
    """A table's state just after a deal. It can be deleted, and made again from the log."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="checkpoints", db_index=False)
    round = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField()
    state = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "round"], name="one_per_deal"),)
