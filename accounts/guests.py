"""Browsers become guests the first time they do something, never by just looking."""

import secrets
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, Final

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache

from accounts.models import User
from game.common import limits
from game.common.errors import require
from game.common.faces import FACES
from game.common.messages import msg
from game.common.views import address_of

SOMEONE_ELSES_FORM: Final = msg("That page was for someone who has since been signed out.")


def signed_in(request: HttpRequest) -> User | None:
    """A copy of the request's user, which is itself a lazy object that follows a sign-in."""
    return copy(request.user) if isinstance(request.user, User) else None


def face_to_offer(user: User | None) -> str:
    """The one that a form starts with, so that a newcomer has a face without choosing."""
    return user.face if user else secrets.choice(FACES)


def personal(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a page about the visitor, guest or registered. The view is given the user."""

    @never_cache
    @wraps(view)
    def with_user(request: HttpRequest, **parameters: Any) -> HttpResponseBase:
        user = signed_in(request)
        if user is None:
            return redirect_to_login(request.get_full_path())
        # After a sign-out the browser may be a guest again, whom an open form must not change.
        require(request.POST.get("for_user", str(user.pk)) == str(user.pk), SOMEONE_ELSES_FORM)
        return view(request, user, **parameters)

    return with_user


def user_or_new_guest(request: HttpRequest) -> User:
    """The browser's user, made a guest if it has none."""
    user = signed_in(request)
    if user is None:
        limits.GUESTS.spend(address_of(request))
        user = User.create_guest()
        csrf_secret = request.META.get("CSRF_COOKIE")
        login(request, user)
        if csrf_secret:
            # Signing in changes the token, which would break the forms in the visitor's other tabs.
            request.META["CSRF_COOKIE"] = csrf_secret
    return user
