"""What every endpoint shares: its methods, its user, its body, and refusals in JSON."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.guests import signed_in
from accounts.models import Token, is_bearer
from game.common.errors import RefusedError
from game.common.messages import listed, msg
from game.models import Club, Table, Tournament
from game.web import errors
from game.web.invites import invite

Body = TypeVar("Body")
View: TypeAlias = Callable[..., HttpResponse]


def endpoint(*methods: str) -> Callable[[View], View]:
    """Allows only these methods, and answers every refusal in JSON. CSRF is left to the view."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @never_cache
        @wraps(view)
        def answer(request: HttpRequest, **parameters: Any) -> HttpResponse:
            if request.method not in methods:
                message = msg("Send this request with {method}.", method=listed(methods))
                refusal = RefusedError("malformed", message)
                response = errors.as_json(refusal, HTTPStatus.METHOD_NOT_ALLOWED)
                response["Allow"] = ", ".join(methods)
                return response
            try:
                return view(request, **parameters)
            except RefusedError as refusal:
                return errors.as_json(refusal)
            except RequestDataTooBig:
                message = msg(
                    "A request can be at most {limit} bytes long.",
                    limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                )
                too_large = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                return errors.as_json(RefusedError("malformed", message), too_large)

        return answer

    return decorate


def with_user(view: View) -> View:
    """Gives the view the user of the Bearer token, or else of the session with its CSRF token."""

    @wraps(view)
    def identified(request: HttpRequest, **parameters: Any) -> HttpResponse:
        authorization = request.headers.get("Authorization", "")
        if is_bearer(authorization):
            if user := Token.bearer(authorization):
                return view(request, user, **parameters)
        elif user := signed_in(request):
            return csrf_protect(view)(request, user, **parameters)
        message = msg("Send a token from POST /api/guests as a Bearer token.")
        response = errors.as_json(RefusedError("forbidden", message), HTTPStatus.UNAUTHORIZED)
        response["WWW-Authenticate"] = "Bearer"
        return response

    return identified


def read_body(request: HttpRequest, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (ValueError, RecursionError) as error:
        raise RefusedError(
            "malformed", msg("That request can't be read: {error}.", error=str(error))
        ) from error


def created(request: HttpRequest, made: Table | Club | Tournament) -> HttpResponse:
    answer = {"code": made.code, "url": invite(request, made.get_absolute_url()).url}
    return JsonResponse(answer, status=HTTPStatus.CREATED)
