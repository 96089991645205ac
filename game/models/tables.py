"""Tables and their rounds, as pages and the admin look them up. They follow from the log."""

import hmac
import secrets
from typing import cast

from django.db import models
from django.urls import reverse

from accounts.models import User
from game.common import call_links, codes
from game.common.translation import translate
from game.engine.scoring import SYSTEMS
from game.table.entries import Kind
from game.table.policy import POLICIES, Policy
from game.table.table_identity import TableIdentity


def new_secret() -> str:
    return secrets.token_hex(32)


def scoring_systems() -> dict[str, str]:
    return {name: translate(system.title) for name, system in SYSTEMS.items()}


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING, db_index=True)
    scoring = models.CharField(max_length=16, choices=scoring_systems)
    kind = models.CharField(max_length=16, default="own")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    first = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The table that a run of rematches began with.",
    )
    games = models.PositiveIntegerField(
        default=0, help_text="In the group's tally, with this one once it is over."
    )
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with each change that is not in the log, such as chat."
    )
    waiting_for = models.JSONField(default=list, help_text="The seats whose people must act next.")
    deadline = models.DateTimeField(null=True, help_text="When their clock runs out, if any.")
    due_at = models.DateTimeField(
        null=True, help_text="When a job should play for the computers, or for a slow player."
    )
    days = models.PositiveSmallIntegerField("days for a turn", null=True)
    club = models.ForeignKey(
        "game.Club", models.SET_NULL, null=True, related_name="tables", db_index=False
    )
    call_link = models.CharField(max_length=call_links.MAX_LENGTH, blank=True, db_default="")
    listed = models.BooleanField(default=False, help_text="In the lobby.")
    daily = models.DateField(null=True, help_text="The day whose daily deal has these cards.")
    created_at = models.DateTimeField("created", auto_now_add=True, db_index=True)
    dealt_at = models.DateTimeField("dealt", null=True, db_index=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        indexes = (
            models.Index(
                fields=["club", "finished_at"],
                name="by_club",
                condition=models.Q(club__isnull=False),
            ),
            models.Index(fields=["kind"], name="unfinished", condition=models.Q(finished_at=None)),
            models.Index(fields=["due_at"], name="due", condition=models.Q(due_at__isnull=False)),
            models.Index(
                fields=["deadline"], name="on_the_clock", condition=models.Q(deadline__isnull=False)
            ),
        )
        permissions = (
            ("moderate_table", "Can close a table, or hand a seat to the computer"),
            ("inspect_table", "Can watch a table with all hands showing"),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def identity(self) -> TableIdentity:
        return TableIdentity(self.pk, self.code, self.secret, self.daily is not None)

    @property
    def policy(self) -> Policy:
        return POLICIES[cast(Kind, self.kind)]

    @property
    def is_dealt(self) -> bool:
        return self.dealt_at is not None

    @property
    def series(self) -> int:
        """The id of the first table in this run of rematches."""
        return self.first_id or self.pk

    @property
    def replay_key(self) -> str:
        """The secret part of a replay's link. Unlike the code, it does not lead to the table."""
        # A day's daily deals share one secret.
        subject = f"replay {self.code}" if self.daily else "replay"
        return hmac.digest(self.secret.encode(), subject.encode(), "sha256").hex()[:16]

    @classmethod
    def played_by(cls, user: User) -> "models.QuerySet[Table]":
        """The tables where the user has a seat, or left one that may since have gone to another."""
        left = user.outcomes.filter(ending="left").order_by().values("table")
        return cls.objects.filter(pk__in=user.seats.order_by().values("table").union(left))

    def latest_rematch(self) -> "Table":
        return Table.objects.filter(first=self.series).order_by("pk").last() or self


class Round(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    winners = models.JSONField(default=list)
    points = models.JSONField(default=list)
    blocked = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False, help_text="A hint or a free undo was used.")
    started_at = models.DateTimeField("started", db_index=True)
    finished_at = models.DateTimeField("finished", null=True)
    due_at = models.DateTimeField(null=True, help_text="When a job should review it.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_per_round"),)
        indexes = (
            models.Index(
                fields=["due_at"], name="to_review", condition=models.Q(due_at__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return f"{self.table}, round {self.number}"

    @property
    def winning_seats(self) -> list[int]:
        """The seats to show as its winners. In a game of one round they are the match's, which
        can differ from `winners`, since a seat that was left can't win."""
        if not SYSTEMS[self.table.scoring].has_one_round:
            return list(self.winners)
        return [seat.number for seat in self.table.seats.all() if seat.won]

    @property
    def replay_url(self) -> str:
        return reverse("replay", args=[self.pk, self.table.replay_key])

    def turn_url(self, step: int) -> str:
        """The replay at the turn that begins at a step, with the review's note on it, if any."""
        return f"{self.replay_url}?notes#{step}"
