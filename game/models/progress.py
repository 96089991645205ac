"""What a player builds up from day to day: a rating, daily deals and puzzles."""

from django.db import models

from accounts.models import User
from game.models.tables import Table


class Rating(models.Model):
    """As of the user's last rated game. It is locked while one is added."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(help_text="The estimate of their strength, which is what they see.")
    sigma = models.FloatField(help_text="How unsure that is.")
    games = models.PositiveIntegerField(default=0)
    # The same three, from only the games that count for the leaderboard.
    ranked_mu = models.FloatField(null=True)
    ranked_sigma = models.FloatField(null=True)
    ranked_games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.mu:.0f}"


class RatedGame(models.Model):
    """One game's effect on one user's rating, which can be worked out again from these rows."""

    user = models.ForeignKey(User, models.CASCADE, related_name="rated_games")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    duels = models.JSONField(help_text="Each opponent's mu and sigma, and whether the user won.")
    change = models.FloatField()
    mu = models.FloatField(help_text="After the game.")
    ended_at = models.DateTimeField()
    ranked = models.BooleanField(default=False, help_text="It counts for the leaderboard.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "user"], name="rated_once"),)

    def __str__(self) -> str:
        return f"{self.shown_change:+}".replace("-", "−")

    @property
    def shown_change(self) -> int:
        """The difference between the two ratings as they are shown, which are whole numbers."""
        return round(self.mu) - round(self.mu - self.change)


class DailyTry(models.Model):
    """A user's one counted game with a day's deal."""

    user = models.ForeignKey(User, models.CASCADE, related_name="daily_tries")
    day = models.DateField()
    table = models.OneToOneField(Table, models.CASCADE, related_name="daily_try")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["day", "user"], name="one_try_a_day"),)


class PuzzleAttempt(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    day = models.DateField(help_text="When this was the daily puzzle.")
    hinted = models.BooleanField(default=False, help_text="Before it was first solved.")
    solved_on = models.DateField(null=True, help_text="By the player's own calendar.")
    solved_at = models.DateTimeField(null=True, help_text="Empty if it was solved offline.")
    next_day_ends = models.DateTimeField(null=True, help_text="In the zone where it was solved.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "day"], name="one_per_puzzle"),)
