"""Chat, requests for seats and inspections. A change to any raises the table's `revision`."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from game.common import names
from game.models.seats import Seat
from game.models.tables import Table


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="chat")
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="Of the speaker's seat."
    )
    text = models.CharField(max_length=names.MAX_CHAT_LENGTH, blank=True)
    nudged = models.PositiveSmallIntegerField(null=True, help_text="A seat, if this is a nudge.")
    command = models.CharField(max_length=32)
    created_at = models.DateTimeField("said", default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "command"], name="said_once"),)

    def __str__(self) -> str:
        # The admin's own log keeps this text, and a line that was removed should not live on there.
        return f"Chat line {self.pk}"

    @classmethod
    def shown_at(cls, table_id: int) -> "models.QuerySet[ChatLine]":
        """A rematch goes on with the chat of the games before it, less their nudges."""
        first = Table.objects.filter(pk=table_id).values("first")
        earlier = Table.objects.filter(Q(pk__in=first) | Q(first__in=first), pk__lt=table_id)
        return cls.objects.filter(Q(table=table_id) | Q(table__in=earlier, nudged=None))


class Mute(models.Model):
    """A copy of the list that the user's browser keeps, for counting their unread lines."""

    user = models.ForeignKey(User, models.CASCADE, related_name="mutes", db_index=False)
    author = models.BigIntegerField(help_text="A user's id, as the browser gave it.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "author"], name="muted_once"),)


class SeatRequest(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    command = models.CharField(max_length=32)
    declined = models.BooleanField(default=False)
    lapsed = models.BooleanField(
        default=False, help_text="Declined because the seat changed hands."
    )
    asked_at = models.DateTimeField(auto_now_add=True)


class Inspection(models.Model):
    """An admin watched with all hands showing. `until` moves on while their socket is open."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="inspections")
    admin = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", editable=False)
    username = models.CharField("admin", max_length=150)
    started_at = models.DateTimeField("from", auto_now_add=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.username} saw all hands at {self.table}"
