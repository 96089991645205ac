"""The log is the truth about a table. The others here hold what pages and the admin look up."""

import hmac
import secrets
from collections.abc import Iterable
from typing import Protocol

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts import names
from accounts.models import User
from game import codes
from game.engine.scoring import SYSTEMS


def new_secret() -> str:
    return secrets.token_hex(32)


def scoring_systems() -> dict[str, str]:
    return {name: system.title for name, system in SYSTEMS.items()}


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class Uncounted(models.TextChoices):
        STOPPED = "stopped", "the match was stopped early"
        RETRIED = "retried", "the deal was tried again, with every hand known"

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING, db_index=True)
    scoring = models.CharField(max_length=16, choices=scoring_systems)
    uncounted = models.CharField(
        max_length=16, choices=Uncounted, blank=True, help_text="Why it is in nobody's record."
    )
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    first = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The table that a run of rematches began with.",
    )
    leavers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tables_left")
    earlier_games = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with each change that is not in the log, such as chat."
    )
    created_at = models.DateTimeField("created", auto_now_add=True, db_index=True)
    dealt_at = models.DateTimeField("dealt", null=True, db_index=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        permissions = (
            ("moderate_table", "Can close a table, or hand a seat to the computer"),
            ("inspect_table", "Can watch a table with all hands showing"),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_dealt(self) -> bool:
        return self.dealt_at is not None

    @property
    def series(self) -> int:
        """The same for a table and all its rematches."""
        return self.first_id or self.pk

    @property
    def replay_key(self) -> str:
        """Opens the finished rounds, without giving away the way to the table."""
        return hmac.digest(self.secret.encode(), b"replay", "sha256").hex()[:16]

    @classmethod
    def played_by(cls, user: User) -> "models.QuerySet[Table]":
        """With those that the user left, whose seats may have gone to others."""
        left = cls.leavers.through.objects.filter(user=user).values("table")
        return cls.objects.filter(pk__in=user.seats.order_by().values("table").union(left))

    def latest_rematch(self) -> "Table":
        return Table.objects.filter(first=self.series).order_by("pk").last() or self


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField("played by", max_length=16)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    next_user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="promised_seats",
        help_text="Who gets the seat at the next deal or rematch.",
    )
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="As given at this table."
    )
    is_person = models.BooleanField(
        default=False, help_text="It is or was a person's, even if their account is gone."
    )
    shares_device = models.BooleanField(
        default=False, help_text="The player is not the user, but plays on the user's device."
    )
    absent = models.BooleanField(default=False, help_text="Smart finished the match for them.")
    left = models.BooleanField(default=False, help_text="The user gave up the seat mid-match.")
    score = models.IntegerField(default=0)
    won = models.BooleanField(default=False)
    earlier_wins = models.PositiveIntegerField(default=0)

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
        return self.kind == "human" and not self.is_person

    @property
    def plain_name(self) -> str:
        return seat_names([self])[0]


class NamedSeat(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def left(self) -> bool: ...


def seat_names(seats: Iterable[NamedSeat]) -> list[str]:
    """What the seats of one table are called. A name that is made up here gives way to the rest."""
    listed = list(seats)
    given = [seat.name for seat in listed if not seat.left]
    shown: list[str] = []
    for seat in listed:
        name = seat.name or f"Player {seat.number + 1}"
        if seat.left:
            name = f"{seat.kind.title()} for {name}"
        is_given = name == seat.name and name not in shown
        shown.append(name if is_given else names.numbered(name, [*given, *shown]))
    return shown


class FormerOwner(models.Model):
    """Someone whose seat was moved on another player's word, and who may take it back.

    Taking it back ends the claims of those who held it after them, whose rows have higher ids.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former_owners")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lost_seats")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.user} had {self.seat}"


class PastWinner(models.Model):
    """A person or a computer with wins in the group's tally, but no seat at this table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="past_winners")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="past_wins"
    )
    name = models.CharField(max_length=names.MAX_NUMBERED_LENGTH, blank=True)
    shares_device = models.BooleanField(default=False)
    wins = models.PositiveIntegerField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_seat(cls, seat: Seat, wins: int) -> "PastWinner":
        same = ("table_id", "user_id", "name", "shares_device")
        return cls(wins=wins, **{field: getattr(seat, field) for field in same})


class Round(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    winners = models.JSONField(default=list)
    points = models.JSONField(default=list)
    blocked = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False, help_text="A hint or a free undo was used.")
    started_at = models.DateTimeField("started", db_index=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_per_round"),)

    def __str__(self) -> str:
        return f"{self.table}, round {self.number}"

    @property
    def replay_url(self) -> str:
        return reverse("replay", args=[self.pk, self.table.replay_key])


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
