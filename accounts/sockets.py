"""Decides who is behind a socket's handshake."""

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, parse_cookie

from accounts.bans import BANNED, banned_user
from accounts.models import Token, is_bearer
from accounts.sessions import open_session, quick_user_id
from game.common.asgi import Scope, header
from game.common.errors import RefusedError


def user_id_of(scope: Scope) -> int | None:
    """By a token, or by a cookie from one of this site's own pages. Raises PermissionDenied.

    A banned browser gets RefusedError instead, since a page can't see why a handshake failed.
    """
    authorization = header(scope, "authorization")
    if is_bearer(authorization):
        if user := Token.bearer(authorization):
            return user.pk
        raise PermissionDenied
    if not _may_use_cookies(scope):
        raise PermissionDenied
    cookies = parse_cookie(header(scope, "cookie"))
    return quick_user_id(cookies) or _user_id_by_django(cookies)


def _user_id_by_django(cookies: dict[str, str]) -> int | None:
    request = HttpRequest()
    request.session = open_session(cookies)
    user_id: int | None = get_user(request).pk
    if user_id is None and banned_user(request.session):
        raise RefusedError("forbidden", BANNED)
    return user_id


def _may_use_cookies(scope: Scope) -> bool:
    origin = header(scope, "origin").lower()
    if not origin:
        return not header(scope, "cookie")
    host = header(scope, "host").lower()
    return origin in (settings.PUBLIC_URL, f"http://{host}", f"https://{host}")
