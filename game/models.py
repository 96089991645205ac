"""The log is the truth about a table. The other models hold what pages and the admin look up."""

import secrets
from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.names import told_apart
from game import codes


def new_secret() -> str:
    return secrets.token_hex(32)


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING, db_index=True)
    scoring = models.CharField(max_length=16)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    created_at = models.DateTimeField("created", auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField("finished", null=True)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField("played by", max_length=16)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    left = models.BooleanField(default=False, help_text="The user gave up the seat mid-match.")
    score = models.IntegerField(default=0)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_per_seat"),)

    def __str__(self) -> str:
        return f"Seat {self.number + 1}"

    @property
    def owner_id(self) -> int | None:
        return None if self.left else self.user_id

    @property
    def is_free(self) -> bool:
        return self.kind == "human" and self.user_id is None

    @property
    def plain_name(self) -> str:
        name = self.user.name if self.user else ""
        if self.kind == "human":
            return name or f"Player {self.number + 1}"
        return f"{self.kind.title()} for {name}" if name else self.kind.title()


def seat_names(seats: Iterable[Seat]) -> list[str]:
    """What the seats of one table are called, no two alike."""
    return told_apart([seat.plain_name for seat in seats])


class Round(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    winners = models.JSONField(default=list)
    points = models.JSONField(default=list)
    blocked = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False, help_text="A hint or a free undo was used.")
    started_at = models.DateTimeField("started", auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_per_round"),)

    def __str__(self) -> str:
        return f"{self.table}, round {self.number}"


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

    def __str__(self) -> str:
        return f"Version {self.version}"

    @classmethod
    def latest(cls, column: str, table: str) -> models.Subquery:
        """A column of the last row of the table that the outer query's `table` field names."""
        rows = cls.objects.filter(table=models.OuterRef(table)).order_by("-version")
        return models.Subquery(rows.values(column)[:1])
