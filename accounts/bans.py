"""A banned browser is told so. To Django alone it is a stranger, free to be a new guest."""

from http import HTTPStatus
from typing import Final

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from game.common.messages import msg
from game.common.translation import translate

BANNED: Final = msg("An admin has banned this account.")
PAGES_LEFT_OPEN: Final = ("sign-out", "download", "sign-in", "admin:login", "language")


def banned_user(session: SessionBase) -> User | None:
    """Whom the session is signed in as, if they are banned."""
    user_id = session.get(SESSION_KEY)
    banned = User.objects.filter(is_active=False, is_being_deleted=False)
    user = banned.filter(pk=user_id).first() if user_id else None
    # As for any user, a new password ends the session.
    signed_with = session.get(HASH_SESSION_KEY, "")
    return (
        user if user and constant_time_compare(signed_with, user.get_session_auth_hash()) else None
    )


class BanMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        banned = None if request.user.is_authenticated else banned_user(request.session)
        request.user = banned or request.user
        if banned is None or request.path in map(reverse, PAGES_LEFT_OPEN):
            return None
        body = {"code": "forbidden", "message": translate(BANNED)}
        if request.path.startswith("/api/"):
            return JsonResponse(body, status=HTTPStatus.FORBIDDEN)
        return render(request, "accounts/banned.html", body, status=HTTPStatus.FORBIDDEN)
