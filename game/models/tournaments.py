"""A club's tournaments, who is in them, and where each sat."""

import msgspec
from django.db import models
from django.urls import reverse

from accounts.models import User
from game.common import codes
from game.models.clubs import Club
from game.models.tables import Table
from game.table.entries import Settings


class Tournament(models.Model):
    class Phase(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    code = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code)
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    settings = models.JSONField(help_text="Of each table, as the log writes them.")
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.WAITING)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that was seated.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When the next is seated.")
    created_at = models.DateTimeField("created", auto_now_add=True)

    def __str__(self) -> str:
        return f"Tournament {self.pk} of {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def table_settings(self) -> Settings:
        return msgspec.convert(self.settings, Settings)

    @property
    def to_be_seated(self) -> "models.QuerySet[Entrant]":
        members = self.club.members.values("user")
        return self.entrants.filter(withdrawn=False, user__in=members).order_by("pk")

    @property
    def players(self) -> "models.QuerySet[Entrant]":
        """Those who are still in it, and those who have played a round."""
        has_played = models.Exists(Pairing.objects.filter(entrant=models.OuterRef("pk")))
        return self.to_be_seated | self.entrants.filter(has_played)


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entries")
    withdrawn = models.BooleanField(default=False, help_text="They are seated in no more rounds.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["tournament", "user"], name="one_entry"),)


class Pairing(models.Model):
    """An entrant's seat in one round, and what its outcome added to their total."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    table = models.ForeignKey(Table, models.CASCADE, related_name="pairings")
    seat = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField(null=True, help_text="Empty until the game is over.")
    won = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["entrant", "round"], name="seated_once"),)
