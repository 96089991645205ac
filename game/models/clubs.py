"""Clubs: their members, their chat, and the results of their games."""

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from game.common import codes, names
from game.models.tables import Table
from game.table.entries import Settings


class Club(models.Model):
    name = models.CharField(max_length=names.MAX_CLUB_LENGTH)
    code = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code)
    usual = models.JSONField(help_text="The settings of a new game, as the log writes them.")
    season = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField("created", auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def usual_settings(self) -> Settings:
        return msgspec.convert(self.usual, Settings)

    @property
    def members(self) -> "models.QuerySet[Membership]":
        """The organizer is the first, so the role passes on by itself if they go."""
        present = self.memberships.filter(removed=False, user__is_active=True)
        return present.select_related("user").order_by("-is_organizer", "pk")


class FormerClubCode(models.Model):
    """A link that was renewed. It still works for the club's members, and nobody else."""

    code = models.CharField(max_length=codes.LONG_LENGTH, primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, related_name="+", help_text="If it led to one."
    )

    def __str__(self) -> str:
        return f"A former link of {self.club}"


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organizer = models.BooleanField(default=False)
    removed = models.BooleanField(
        default=False, help_text="By the organizer, so they can't rejoin."
    )
    seen_at = models.DateTimeField(null=True, help_text="When they last had the club's page open.")
    read_line = models.BigIntegerField(default=0, help_text="The last chat line that they read.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["club", "user"], name="one_membership"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"


class ClubChatLine(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_chat")
    text = models.CharField(max_length=names.MAX_CHAT_LENGTH)
    command = models.CharField(max_length=32)
    created_at = models.DateTimeField("said")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["command", "club"], name="said_once_in_a_club"),
        )

    def __str__(self) -> str:
        return f"Club chat line {self.pk}"


class ClubResult(models.Model):
    """How one person did in one of a club's games."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    season = models.PositiveIntegerField()
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_results")
    sharer = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH,
        blank=True,
        help_text="The player's name, if it was someone else on the user's device.",
    )
    points = models.PositiveSmallIntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "seat"], name="one_club_result"),)
        # It has every column that the standings add up, so that they read nothing else.
        indexes = (
            models.Index(
                fields=["club", "season", "user", "sharer", "points", "won"], name="standings"
            ),
        )

    def __str__(self) -> str:
        return f"{self.points} points"
