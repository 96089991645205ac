"""People, whether guests or registered, and the tokens that programs use in their place."""

import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models

from accounts import names


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(
        max_length=names.MAX_LENGTH, blank=True, help_text="What other players see."
    )
    is_guest = models.BooleanField("guest", default=False, editable=False)

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    def clean(self) -> None:
        super().clean()
        if self.name:
            self.name = names.clean_name(self.name)

    @classmethod
    def create_guest(cls, name: str = "") -> "User":
        return cls.objects.create_user(f"guest-{secrets.token_hex(8)}", name=name, is_guest=True)


class Token(models.Model):
    """Only a digest is stored, so a copy of the database lets nobody in."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"A token of {self.user}"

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


def is_bearer(authorization: str) -> bool:
    """Other schemes are not ours: a proxy in front may add Basic to every request."""
    return authorization.lower().startswith("bearer")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
