"""A banned browser is told so. To Django alone it is a stranger, free to be a new guest."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.models import User

BANNED = "An admin has banned this account."


def is_banned(session: SessionBase) -> bool:
    user_id = session.get(SESSION_KEY)
    return user_id is not None and User.objects.filter(pk=user_id, is_active=False).exists()


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def refuse_the_banned(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated or not is_banned(request.session):
            return get_response(request)
        if request.path.startswith("/api/"):
            body = {"code": "forbidden", "message": BANNED}
            return JsonResponse(body, status=HTTPStatus.FORBIDDEN)
        context = {"title": "You can’t play here", "message": BANNED, "dead_end": True}
        return render(request, "problem.html", context, status=HTTPStatus.FORBIDDEN)

    return refuse_the_banned
