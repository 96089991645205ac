"""A player's own named sets of house rules."""

from django.db import models

from accounts.models import User


class RuleSet(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="rule_sets", db_index=False)
    name = models.TextField()
    rules = models.TextField(help_text="As a link has them: draw:start,jokers:true")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["user", "name"], name="one_set_a_name"),)

    def __str__(self) -> str:
        return self.name
