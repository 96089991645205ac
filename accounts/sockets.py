"""Decides who is behind a socket's handshake."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, parse_cookie

from accounts.bans import is_banned
from accounts.models import Token, is_bearer
from config.gate import Scope, header


def user_id_of(scope: Scope) -> int | None:
    """By a token, or by a cookie from one of this site's own pages. Raises PermissionDenied."""
    authorization = header(scope, "authorization")
    if is_bearer(authorization):
        if user := Token.bearer(authorization):
            return user.pk
        raise PermissionDenied
    if not _may_use_cookies(scope):
        raise PermissionDenied
    key = parse_cookie(header(scope, "cookie")).get(settings.SESSION_COOKIE_NAME)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user_id: int | None = get_user(request).pk
    if user_id is None and is_banned(request.session):
        raise PermissionDenied
    return user_id


def _may_use_cookies(scope: Scope) -> bool:
    origin = header(scope, "origin").lower()
    if not origin:
        return not header(scope, "cookie")
    host = header(scope, "host").lower()
    return origin in (settings.PUBLIC_URL, f"http://{host}", f"https://{host}")
