"""The HTTP API. docs/protocol.md describes it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from msgspec import Meta, Struct, field

from accounts.guests import signed_in, user_or_new_guest
from accounts.models import Token, User, is_bearer
from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.names import clean_name
from game.engine.choosing import RulesError, read_rules
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.models import Table
from game.services.create_table import create_table
from game.table.commands import Clock
from game.table.entries import Pace, SeatKind, Settings, UndoMode
from game.web import errors
from game.web.invites import invite

Body = TypeVar("Body")
View: TypeAlias = Callable[[HttpRequest], HttpResponse]


class Named(Struct, forbid_unknown_fields=True):
    name: str


class MaybeNamed(Struct, forbid_unknown_fields=True):
    name: str | None = None


class NewTable(Struct, forbid_unknown_fields=True):
    seats: Annotated[list[SeatKind], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    rules: dict[str, Any] = field(default_factory=dict)
    pace: Pace = "normal"
    undo: UndoMode = "free"
    hints: bool | None = None
    clock: Clock | None = None

    def __post_init__(self) -> None:
        if self.seats[0] != "human":
            raise ValueError("The first of `seats` is yours, so it must be 'human'")


def endpoint(view: View) -> View:
    """Allows only POST, and answers every refusal in JSON. CSRF is left to the view."""

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            refusal = RefusedError("malformed", msg("Send this request with POST."))
            response = errors.as_json(refusal, HTTPStatus.METHOD_NOT_ALLOWED)
            response["Allow"] = "POST"
            return response
        try:
            return view(request)
        except RefusedError as refusal:
            return errors.as_json(refusal)
        except RulesError as error:
            return errors.as_json(RefusedError("malformed", error.message))
        except RequestDataTooBig:
            message = msg(
                "A request can be at most {limit} bytes long.",
                limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            )
            too_large = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            return errors.as_json(RefusedError("malformed", message), too_large)

    return answer


@endpoint
def guests(request: HttpRequest) -> HttpResponse:
    name = clean_name(_read(request, Named).name)
    limits.GUESTS.spend(request.META["REMOTE_ADDR"])
    return JsonResponse({"token": Token.issue(User.create_guest(name))}, status=HTTPStatus.CREATED)


@endpoint
@csrf_protect
def session(request: HttpRequest) -> HttpResponse:
    """Makes the browser a guest if it has no user, and sets the name for its future seats."""
    typed = _read(request, MaybeNamed).name
    name = None if typed is None else clean_name(typed)
    user = user_or_new_guest(request)
    if name:
        User.objects.filter(pk=user.pk).update(name=name)
    return JsonResponse({"name": name or user.name})


@endpoint
def tables(request: HttpRequest) -> HttpResponse:
    authorization = request.headers.get("Authorization", "")
    if is_bearer(authorization):
        return _create_table(request, Token.bearer(authorization))
    if user := signed_in(request):
        return csrf_protect(_create_table)(request, user)
    return _create_table(request, None)


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return errors.as_json(RefusedError("not_found", msg("The API has no such address.")))


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """If the database can't be read, `errors.server_error` answers with 503."""
    Table.objects.exists()
    return JsonResponse({"status": "ok"})


def _create_table(request: HttpRequest, user: User | None) -> HttpResponse:
    if user is None:
        refusal = RefusedError(
            "forbidden", msg("Send a token from POST /api/guests as a Bearer token.")
        )
        response = errors.as_json(refusal, HTTPStatus.UNAUTHORIZED)
        response["WWW-Authenticate"] = "Bearer"
        return response
    body = _read(request, NewTable)
    rules = read_rules(body.rules, players=len(body.seats))
    chosen = Settings(rules, body.pace, body.undo, body.hints, body.clock)
    table = create_table(user.pk, request.META["REMOTE_ADDR"], body.seats, chosen)
    answer = {"code": table.code, "url": invite(request, table.get_absolute_url()).url}
    return JsonResponse(answer, status=HTTPStatus.CREATED)


def _read(request: HttpRequest, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (ValueError, RecursionError) as error:
        raise RefusedError(
            "malformed", msg("That request can't be read: {error}.", error=str(error))
        ) from error
