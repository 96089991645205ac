"""Browsers become guests the first time they do something, never by just looking."""

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import User


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def welcome(request: HttpRequest, name: str = "") -> User:
    """The browser's user, made a guest if it has none, and renamed if a clean name is given."""
    user = signed_in(request)
    if user is None:
        user = User.create_guest(name)
        login(request, user)
    elif name:
        user.name = name
        user.save(update_fields=["name"])
    return user
