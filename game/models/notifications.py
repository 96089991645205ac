"""Where people want to be told of their games, and the notices on their way there."""

import secrets

from django.db import models

from accounts.models import User
from game.models.clubs import Club
from game.models.game_nights import GameNight
from game.models.tables import Table


class PushKey(models.Model):
    """The site's VAPID key, in one row. Subscriptions work only with the key they were made for."""

    private_key = models.TextField()


class PushSubscription(models.Model):
    """One browser's address at its push service."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    site = models.CharField(max_length=300, help_text="The site's address, as the browser has it.")
    language = models.CharField(max_length=16)
    refusals = models.PositiveSmallIntegerField(default=0, help_text="By its service, in a row.")
    renewed_at = models.DateTimeField(auto_now=True)


def new_email_key() -> str:
    return secrets.token_urlsafe(24)


class EmailSubscription(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="email_subscription")
    address = models.EmailField()
    key = models.CharField(
        max_length=32, unique=True, default=new_email_key, help_text="In each email's links."
    )
    confirmed = models.BooleanField(default=False)
    language = models.CharField(max_length=16)
    last_sent_at = models.DateTimeField(null=True)


class Notice(models.Model):
    """A subscription's latest news of a table or a game night. Newer news replaces it."""

    class Kind(models.TextChoices):
        TURN = "turn"
        HURRY = "hurry"
        TAKEN_OVER = "taken_over"
        NUDGE = "nudge"
        RESULT = "result"
        REMATCH = "rematch"
        JOINED = "joined"
        DEALT = "dealt"
        INVITED = "invited"  # as one of a club's members
        ASKED = "asked"  # by name
        SEATED = "seated"
        GAME_NIGHT = "game_night"

    push = models.ForeignKey(PushSubscription, models.CASCADE, null=True, db_index=False)
    email = models.ForeignKey(EmailSubscription, models.CASCADE, null=True, db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(GameNight, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    version = models.PositiveIntegerField(help_text="The table's at the time, or the night's week.")
    by_seat = models.PositiveSmallIntegerField(null=True, help_text="Whose doing it was.")
    created_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, help_text="Empty once it is sent or given up.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["push", "table"], name="one_push_per_table"),
            models.UniqueConstraint(fields=["email", "table"], name="one_email_per_table"),
            models.UniqueConstraint(fields=["push", "night"], name="one_push_per_night"),
            models.UniqueConstraint(fields=["email", "night"], name="one_email_per_night"),
        )
        indexes = (
            models.Index(
                fields=["due_at"], name="unsent", condition=models.Q(due_at__isnull=False)
            ),
        )

    @property
    def user_id(self) -> int:
        subscription = self.push or self.email
        assert subscription
        return subscription.user_id

    @property
    def subject(self) -> Table | Club:
        """Whose page it leads to."""
        subject = self.night.club if self.night else self.table
        assert subject
        return subject

    @property
    def is_about_a_slow_game(self) -> bool:
        return bool(self.table and self.table.days)

    @property
    def unless_replaced(self) -> "models.QuerySet[Notice]":
        """This row, for an update that must not touch newer news."""
        return Notice.objects.filter(pk=self.pk, created_at=self.created_at)
