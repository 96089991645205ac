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
        csrf_secret = request.META.get("CSRF_COOKIE")
        login(request, user)
        if csrf_secret:
            # Signing in changes the token, which would break the forms in the visitor's other tabs.
            request.META["CSRF_COOKIE"] = csrf_secret
    elif name:
        user.name = name
        user.save(update_fields=["name"])
    return user
