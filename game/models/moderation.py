"""What a player can do about a stranger: block them, and report them to the admin."""

from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import User
from game.common import names
from game.models.tables import Table


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="The other's, at the table."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "other"], name="blocked_once"),)

    @classmethod
    def apart_from(cls, *user_ids: int) -> set[int]:
        """Those whom any of the users has blocked, and those who have blocked any of them."""
        blocked = cls.objects.filter(user__in=user_ids).values_list("other", flat=True)
        blockers = cls.objects.filter(other__in=user_ids).values_list("user", flat=True)
        return set(blocked.union(blockers))


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", gettext_lazy("Their name")
        BEHAVIOR = "behavior", gettext_lazy("How they behaved")
        CHEATING = "cheating", gettext_lazy("Cheating")

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    reported = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="As it was at the table."
    )
    reason = models.CharField(max_length=16, choices=Reason)
    handled = models.BooleanField(default=False)
    created_at = models.DateTimeField("reported", auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["table", "reporter", "reported", "reason"], name="reported_once"
            ),
        )

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Departure(models.Model):
    """Someone who left a waiting room of strangers, or was removed. They can still be reported."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="departures")
    user = models.ForeignKey(User, models.CASCADE, related_name="departures")
    name = models.CharField(max_length=names.MAX_NUMBERED_LENGTH, blank=True)
    number = models.PositiveSmallIntegerField(null=True, help_text="Of the seat that they had.")
