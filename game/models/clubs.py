"""Clubs: their members, their chat, and their past seasons."""

from functools import cached_property
from typing import Final

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from game.common import call_links, codes, faces, names
from game.table.entries import Settings
from game.table.outcomes import AVERAGE_POINTS


class Club(models.Model):
    name = models.CharField(max_length=names.MAX_CLUB_LENGTH)
    code = models.CharField(max_length=codes.LONG_LENGTH, unique=True, default=codes.new_long_code)
    usual = models.JSONField(help_text="The settings of a new game, as the log writes them.")
    season = models.PositiveIntegerField(default=1)
    call_link = models.CharField(max_length=call_links.MAX_LENGTH, blank=True, db_default="")
    created_at = models.DateTimeField("created", auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def usual_settings(self) -> Settings:
        return msgspec.convert(self.usual, Settings)

    @property
    def call_host(self) -> str:
        return call_links.host_of(self.call_link)

    @property
    def members(self) -> "models.QuerySet[Membership]":
        """The organizer is the first, so the role passes on by itself if they go."""
        present = self.memberships.filter(removed=False, user__is_active=True)
        return present.select_related("user").order_by("-is_organizer", "pk")

    @cached_property
    def member_ids(self) -> list[int]:
        """Of the members' users, in the same order."""
        return list(self.members.values_list("user", flat=True))

    def name_of(self, user: User | None) -> str:
        """Namesakes are numbered in the order that they joined: Bob, Bob 2."""
        if user and user.pk in self._names:
            return self._names[user.pk]
        return names.numbered((user.name if user else "") or _("Someone"), self._names.values())

    @cached_property
    def _names(self) -> dict[int, str]:
        """Someone who has left keeps their number if they are in a past season."""
        past = self.past_standings.exclude(user=None).values_list("joined", "user", "user__name")
        known = self.memberships.values_list("pk", "user", "user__name").union(past)
        given = {user: name for _, user, name in sorted(known)}
        shown = names.told_apart(name or _("Someone") for name in given.values())
        return dict(zip(given, shown, strict=True))


class FormerClubCode(models.Model):
    """A link that was renewed. It still works for the club's members, and nobody else."""

    code = models.CharField(max_length=codes.LONG_LENGTH, primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, related_name="+", help_text="If it led to one."
    )


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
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


class Invitation(models.Model):
    """A member who was asked to a club's table, or dealt in at it. The rest are not told of it."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "user"], name="invited_once"),)


class ClubChatLine(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="chat")
    user = models.ForeignKey(User, models.CASCADE, related_name="club_chat")
    text = models.CharField(max_length=names.MAX_CHAT_LENGTH)
    command = models.CharField(max_length=32)
    created_at = models.DateTimeField("said")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["command", "club"], name="said_once_in_a_club"),
        )

    def __str__(self) -> str:
        return f"Club chat line {self.pk}"


class SeasonStanding(models.Model):
    """One line of a club's standings. It is saved when its season ends, and then never changes."""

    # Everyone is counted as having played this many games of average points as well, so that one
    # lucky game does not top the table, and playing more is by itself no gain.
    ASSUMED_GAMES: Final = 4

    club = models.ForeignKey(Club, models.CASCADE, related_name="past_standings")
    season = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="past_standings")
    name = models.CharField(max_length=names.MAX_NUMBERED_LENGTH, blank=True)
    shares_device = models.BooleanField(default=False, help_text="If so, `name` is the player's.")
    joined = models.BigIntegerField(help_text="The id that their membership had.")
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    second_places = 0  # Not stored, since only a past season's winners are shown.

    @property
    def score(self) -> float:
        """To the one decimal that is shown, so that those who look tied are."""
        assumed = self.ASSUMED_GAMES
        return round((self.points + assumed * AVERAGE_POINTS) / (self.games + assumed), 1)

    @property
    def shown_name(self) -> str:
        return self.club.name_of(User(name=self.name) if self.shares_device else self.user)

    @property
    def face(self) -> str:
        own = self.user.face if self.user else ""
        return faces.default_face(len(self.name)) if self.shares_device else own
