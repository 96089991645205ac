"""What the coach found in finished rounds. All but a player's tries can be made again from the log.

The rows name seats, so they follow a seat when its account is merged or deleted.
"""

from django.db import models

from game.models.outcomes import Outcome
from game.models.seats import Seat
from game.models.tables import Round


class RoundReview(models.Model):
    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="review")
    method = models.PositiveSmallIntegerField(help_text="The version of the code that made it.")
    packed = models.BinaryField(help_text="The whole review, in no language yet.")


class SeatReview(models.Model):
    """How one person played one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reviews")
    accuracy = models.PositiveSmallIntegerField()
    luck = models.FloatField(help_text="What the cards were worth, where 1 is a whole win.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "seat"], name="reviewed_once"),)

    @classmethod
    def of_player(cls, user_id: int) -> "models.QuerySet[SeatReview]":
        """Not those of others on the user's device, nor of someone who left the user their seat."""
        left_by_another = Outcome.objects.filter(
            table=models.OuterRef("seat__table"),
            seat=models.OuterRef("seat__number"),
            ending="left",
            settled_at__gte=models.OuterRef("round__started_at"),
        ).exclude(user=user_id)
        own = cls.objects.filter(seat__user=user_id, seat__shares_device=False)
        return own.exclude(models.Exists(left_by_another))


class Slip(models.Model):
    """A turn that shows a habit. It is its player's puzzle until they solve it."""

    review = models.ForeignKey(SeatReview, models.CASCADE, related_name="slips", db_index=False)
    step = models.PositiveIntegerField(help_text="Of the replay, at which the turn began.")
    habit = models.CharField(max_length=16)
    card = models.CharField(max_length=2, help_text="The one that shows the habit.")
    loss = models.FloatField(help_text="Of the chance to win.")
    picture = models.JSONField(help_text="The piles, stock and hand that the player saw.")
    missed_at = models.DateTimeField(null=True, help_text="The last try that did not solve it.")
    solved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["review", "step"], name="one_per_turn"),)
