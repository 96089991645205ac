"""What an admin can change about the whole site while it runs."""

from django.db import models

from accounts.models import User
from game.refusals import RefusedError


class SiteSettings(models.Model):
    """There is at most one row."""

    notice = models.CharField(
        max_length=280,
        blank=True,
        help_text="Shown at once at every table, and on every page, until you clear it.",
    )
    registered_only = models.BooleanField(
        "only registered people can create tables",
        default=False,
        help_text="Guests can still join a table by its link. A rematch counts as a new table.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def check_may_create_tables(cls, user_id: int | None) -> None:
        registered = User.objects.filter(pk=user_id or 0, is_guest=False)
        if cls.current().registered_only and not registered.exists():
            message = "On this site, only people with an account can start a game."
            raise RefusedError("forbidden", message)
