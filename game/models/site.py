"""What is stored about the site as a whole."""

import secrets

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

from game.common.errors import require
from game.table.context import LOBBY_IS_CLOSED


class SiteSettings(models.Model):
    """What an admin can change while the site runs. There is at most one row."""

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
    lobby = models.BooleanField(
        "the lobby is open",
        default=True,
        help_text="Play someone now, listed tables and the leaderboard. Games in play go on.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        """In plain SQL, since every page needs it."""
        return next(iter(cls.objects.raw("SELECT * FROM game_sitesettings")), None) or cls(pk=1)

    def check_lobby(self) -> None:
        require(self.lobby, LOBBY_IS_CLOSED)


class Installation(models.Model):
    """One row that identifies the site and its secret key. A restore does not replace it."""

    name = models.CharField(max_length=16)
    key_digest = models.CharField(max_length=64)

    @classmethod
    def current(cls) -> "Installation":
        first = {"name": secrets.token_hex(8), "key_digest": _digest(settings.SECRET_KEY)}
        return cls.objects.get_or_create(pk=1, defaults=first)[0]

    @classmethod
    def accept_key(cls, key: str) -> None:
        cls.objects.filter(pk=cls.current().pk).update(key_digest=_digest(key))

    def has_key(self, key: str) -> bool:
        return self.key_digest == _digest(key)


class Heartbeat(models.Model):
    """One row: when the site was last known to work. After a crash, the outage began then."""

    worked_at = models.DateTimeField()


class Outage(models.Model):
    """A time when the site could not take a move, so that no clock ran."""

    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)


class ServiceStatus(models.Model):
    """How the last attempt at a backup, an email or a push went, for the admin's first page."""

    name = models.CharField(max_length=16, primary_key=True)
    problem = models.TextField(blank=True)
    tried_at = models.DateTimeField(auto_now=True)

    @classmethod
    def record(cls, name: str, problem: str = "") -> None:
        cls.objects.update_or_create(name=name, defaults={"problem": problem})


def _digest(key: str) -> str:
    return salted_hmac("installation", "", key, algorithm="sha256").hexdigest()
