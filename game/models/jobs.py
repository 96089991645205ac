"""Work that is waiting to be done. A process claims a row by moving its `due_at` on."""

from django.db import models

from game.models.tables import Table


class OutboxMessage(models.Model):
    """Something that happened at a table, which one consumer has yet to handle."""

    consumer = models.CharField(max_length=100)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField(help_text="Of the log row that caused it.")
    details = models.JSONField(default=dict, help_text="Such as the seat that it is about.")
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)


class PeriodicJob(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    due_at = models.DateTimeField()
