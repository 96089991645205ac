"""People, whether guests or registered, their devices, and the tokens that programs use."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Final

from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.models import Session
from django.db import connection, models, transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.device_names import device_name
from accounts.form_errors import refusal_as_form_error
from game.common import faces, names, sql

HANDOVER_LASTS: Final = timedelta(minutes=10)
# An admin's link has to reach someone who may not be at their phone.
ADMINS_HANDOVER_LASTS: Final = timedelta(days=1)
# Every process looks for evictions every few seconds, so this leaves plenty to spare.
EVICTION_LASTS: Final = timedelta(minutes=5)
# So `last_seen` may be this much too early.
VISITS_NOTED_EVERY: Final = timedelta(hours=1)
MAX_USER_AGENT_LENGTH: Final = 300

password_changed: Final = Signal()  # sent with `user`


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(
        max_length=names.MAX_LENGTH, blank=True, help_text="What other players see."
    )
    chosen_face = models.CharField(max_length=32, blank=True, editable=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    is_bot = models.BooleanField("bot", default=False, editable=False)  # by its own word
    on_leaderboard = models.BooleanField(default=False, editable=False)
    # Keeps a guest's other devices signed in when they register, until their next new password.
    guest_session_hash = models.CharField(max_length=64, blank=True, editable=False)
    # Deleting takes many transactions. Housekeeping finishes one that a crash has cut short.
    is_being_deleted = models.BooleanField(default=False, editable=False)
    last_seen = models.DateTimeField(default=timezone.now, editable=False)  # on any device
    # How often a device has been signed out. A signed link names it, and so ends at the next.
    sign_outs = models.PositiveIntegerField(default=0, editable=False)

    _has_set_password = False  # since it was last saved

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        """For the admin. A guest's username is generated, and means nothing to anyone."""
        return self.name or (f"Guest {self.pk}" if self.is_guest else self.username)

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A new password ends the other sessions by itself, but not the sockets that they opened.
        # Django also sets a password to upgrade its hash, and then saves only that field.
        has_new_password = self.pk and self._has_set_password and not kwargs.get("update_fields")
        self._has_set_password = False
        if has_new_password and self.is_guest:
            raise ValueError("A guest can't sign in with a password, so one would lock them out.")
        if has_new_password:
            self.guest_session_hash = ""
        super().save(*args, **kwargs)
        if has_new_password:
            Eviction.order(self.pk)
            Handover.objects.filter(user=self).delete()
            password_changed.send(User, user=self)

    @property
    def face(self) -> str:
        return self.chosen_face or faces.default_face(self.pk)

    @property
    def has_history(self) -> bool:
        """Whether a guest has anything that they would miss."""
        kept = self.seats, self.outcomes, self.memberships, self.puzzle_attempts
        return any(rows.exists() for rows in kept)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and spellings(raw_password)[0])
        self._has_set_password = True

    def check_password(self, raw_password: str) -> bool:
        return any(map(super().check_password, spellings(raw_password)))

    def get_session_auth_hash(self) -> str:
        return self.guest_session_hash or super().get_session_auth_hash()

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    def clean(self) -> None:
        super().clean()
        if self.name:
            with refusal_as_form_error():
                self.name = names.clean_name(self.name)

    @classmethod
    def create_guest(cls, name: str = "", is_bot: bool = False) -> "User":
        username = f"guest-{secrets.token_hex(8)}"
        return cls.objects.create_user(username, name=name, is_guest=True, is_bot=is_bot)

    @staticmethod
    def lock_active(user_ids: Iterable[int], or_banned: bool = False) -> dict[int, str]:
        """The names of those who are active, by id. They stay so until the transaction ends.

        A ban or a deletion waits for the lock, and so finds whatever this transaction gives them.
        Raw SQL, since the ORM's locks would also make two such transactions wait for each other.
        """
        listed = ",".join(f"{user_id:d}" for user_id in user_ids) or "NULL"
        lock = "FOR SHARE" if connection.vendor == "postgresql" else ""
        which = "NOT is_being_deleted" if or_banned else "is_active"
        return dict(
            sql.select(
                f"SELECT id, name FROM accounts_user WHERE id IN ({listed}) AND {which} {lock}"
            )
        )


class Device(models.Model):
    """A browser that is signed in. It goes when its session does."""

    session = models.OneToOneField(Session, models.CASCADE)
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    user_agent = models.CharField(max_length=MAX_USER_AGENT_LENGTH, blank=True)
    last_seen = models.DateTimeField()

    @property
    def name(self) -> str:
        return device_name(self.user_agent)

    @property
    def was_just_here(self) -> bool:
        return timezone.now() - self.last_seen < VISITS_NOTED_EVERY


class Token(models.Model):
    """A program's Bearer token. Only its digest is stored, so a stolen database lets nobody in."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def issue(cls, user: User) -> str:
        token = secrets.token_urlsafe(32)
        cls.objects.create(digest=_digest(token), user=user)
        return token

    @staticmethod
    def bearer(authorization: str) -> User | None:
        """The user that an Authorization header names, if any."""
        _, _, token = authorization.partition(" ")
        return User.objects.filter(tokens__digest=_digest(token.strip()), is_active=True).first()


class Handover(models.Model):
    """A link that lets one more device be the same person. It works once, and not for long."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    lasts = models.DurationField(default=HANDOVER_LASTS)
    # Only an admin makes one for an account. A guest's link ends when they register.
    is_for_guest = models.BooleanField(default=True)

    @classmethod
    @transaction.atomic
    def issue(cls, user: User, lasts: timedelta = HANDOVER_LASTS) -> str:
        key = secrets.token_urlsafe(16)
        # The lock makes a second tap wait, and then replace the first one's link.
        list(User.objects.select_for_update().filter(pk=user.pk))
        cls.objects.filter(user=user).delete()
        cls.objects.create(digest=_digest(key), user=user, lasts=lasts, is_for_guest=user.is_guest)
        return key

    @classmethod
    def find(cls, key: str) -> "Handover | None":
        """No link opens an account that can use the admin."""
        usable = cls.objects.filter(user__is_guest=models.F("is_for_guest"), user__is_active=True)
        found = usable.filter(digest=_digest(key), user__is_staff=False).first()
        return found if found and timezone.now() < found.created_at + found.lasts else None


class Eviction(models.Model):
    """An order to every process: close the sockets that the user opened before this time."""

    user_id = models.BigIntegerField()  # not a key, since the user may have been deleted
    created_at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def order(cls, user_id: int) -> None:
        cls.objects.filter(created_at__lt=timezone.now() - EVICTION_LASTS).delete()
        # After the commit. A socket that connects before it would otherwise escape eviction.
        transaction.on_commit(lambda: cls.objects.create(user_id=user_id))

    @classmethod
    def recent(cls) -> dict[int, datetime]:
        lasting = cls.objects.filter(created_at__gt=timezone.now() - EVICTION_LASTS)
        return dict(lasting.order_by("created_at").values_list("user_id", "created_at"))


class UseCount(models.Model):
    """The uses of one shared limit by one address, account or email, within one period."""

    digest = models.CharField(max_length=64, primary_key=True)
    uses = models.IntegerField(default=0)
    period_ends = models.DateTimeField()


def spellings(password: str) -> list[str]:
    """Keyboards write an accent as one character or as two. The first spelling is the one that is
    stored, and the others are for passwords that were stored as they were typed."""
    composed, decomposed = (unicodedata.normalize(form, password) for form in ("NFC", "NFD"))
    return list(dict.fromkeys([composed, password, decomposed]))


def is_bearer(authorization: str) -> bool:
    """Whether the header holds a token. A proxy in front may add Basic to every request."""
    return authorization.lower().startswith("bearer")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
