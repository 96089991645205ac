"""Who may use the hosting pages, and the record of what they change."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final, TypeAlias

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.guests import signed_in
from accounts.models import User
from game.common.errors import require
from game.common.messages import msg
from game.hosting import setup_key

View: TypeAlias = Callable[..., HttpResponseBase]
WRONG_KEY: Final = msg(
    "This set-up link is wrong, or has been used. If you are the admin, sign in."
)
SUBJECT: Final = "Hosting"  # as the admin's log names it


def is_host(user: User) -> bool:
    return user.is_active and user.is_staff and user.is_superuser


def for_the_host(view: View) -> View:
    """The view is given the superuser."""

    @never_cache
    @sensitive_post_parameters()
    @wraps(view)
    def guarded(request: HttpRequest, **parameters: Any) -> HttpResponseBase:
        user = signed_in(request)
        if user is None or not user.is_staff:
            return redirect_to_login(request.get_full_path(), "admin:login")
        require(is_host(user), msg("Only the admin who runs the site can do that."))
        return view(request, user, **parameters)

    return guarded


def with_the_setup_key(view: View) -> View:
    """The view is given None in place of a superuser, since the site has none yet."""

    @never_cache
    @sensitive_post_parameters()
    @wraps(view)
    def guarded(request: HttpRequest, key: str) -> HttpResponseBase:
        require(setup_key.is_valid(key), WRONG_KEY, "not_found")
        return view(request, None)

    return guarded


def record(host: User, change: str) -> None:
    LogEntry.objects.create(
        user=host, action_flag=CHANGE, object_repr=SUBJECT, change_message=change
    )


def records() -> QuerySet[LogEntry]:
    """Newest first."""
    return LogEntry.objects.filter(content_type=None).select_related("user").order_by("-pk")
