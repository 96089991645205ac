"""How a match ended for each person. `table/outcomes.py` decides it, and this row keeps it."""

from django.db import models

from accounts.models import User
from game.common import names
from game.models.tables import Table


class Outcome(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="outcomes", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="In the order that they were settled.")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="outcomes")
    name = models.CharField(max_length=names.MAX_NUMBERED_LENGTH, blank=True)
    shares_device = models.BooleanField(default=False, help_text="As for a seat.")
    ending = models.CharField(max_length=8)
    place = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(null=True)
    counts = models.BooleanField(default=False, help_text="In their own record.")
    rated = models.BooleanField(default=False)
    settled_at = models.DateTimeField()
    club = models.ForeignKey(
        "game.Club", models.SET_NULL, null=True, related_name="outcomes", db_index=False
    )
    season = models.PositiveIntegerField(null=True, help_text="Empty until the club's season ends.")

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="settled_once"),)
        # For a club's standings, which add up each player's points and wins in a season.
        indexes = (
            models.Index(
                fields=["club", "season", "user", "shares_device", "name", "points", "won"],
                name="club_standings",
                condition=models.Q(club__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"Seat {self.seat + 1} {self.ending}"
