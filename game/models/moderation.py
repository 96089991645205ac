"""What a player can do about a stranger: block them, and report them to the admin."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy

from game.common import names
from game.models.tables import Table


class Block(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False
    )
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="The other's, at the table."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "other"], name="blocked_once"),)

    def __str__(self) -> str:
        return f"{self.user} blocks {self.other}"

    @classmethod
    def apart_from(cls, user_id: int) -> set[int]:
        """Those whom the user has blocked, and those who have blocked the user."""
        pairs = cls.objects.filter(models.Q(user=user_id) | models.Q(other=user_id))
        return {each for pair in pairs.values_list("user", "other") for each in pair} - {user_id}


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", gettext_lazy("Their name")
        BEHAVIOR = "behavior", gettext_lazy("How they behaved")
        CHEATING = "cheating", gettext_lazy("Cheating")

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_made"
    )
    reported = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports"
    )
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="As it was at the table."
    )
    reason = models.CharField(max_length=16, choices=Reason)
    handled = models.BooleanField(default=False)
    created_at = models.DateTimeField("reported", auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "reporter", "reported"], name="reported_once"),
        )

    def __str__(self) -> str:
        return f"Report {self.pk}"
