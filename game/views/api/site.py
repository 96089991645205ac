"""Becoming a user, and asking how the site is."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from msgspec import Struct

from accounts.guests import user_or_new_guest
from accounts.models import Token, User
from game.common import limits
from game.common.errors import RefusedError
from game.common.faces import clean_face
from game.common.messages import msg
from game.common.names import clean_name
from game.common.views import address_of
from game.web import errors
from game.web.endpoints import endpoint, read_body


class Named(Struct, forbid_unknown_fields=True):
    name: str
    bot: bool = False


class MaybeNamed(Struct, forbid_unknown_fields=True):
    name: str | None = None
    face: str | None = None


@endpoint("POST")
def guests(request: HttpRequest) -> HttpResponse:
    given = read_body(request, Named)
    name = clean_name(given.name)
    limits.GUESTS.spend(address_of(request))
    return JsonResponse(
        {"token": Token.issue(User.create_guest(name, given.bot))}, status=HTTPStatus.CREATED
    )


@endpoint("POST")
@csrf_protect
def session(request: HttpRequest) -> HttpResponse:
    """Makes the browser a guest if it has no user, and sets its name and face for future seats."""
    given = read_body(request, MaybeNamed)
    name = None if given.name is None else clean_name(given.name)
    face = None if given.face is None else clean_face(given.face)
    user = user_or_new_guest(request)
    if name:
        User.objects.filter(pk=user.pk).update(name=name)
    if face:
        User.objects.filter(pk=user.pk).update(chosen_face=face)
    return JsonResponse({"name": name or user.name})


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return errors.as_json(RefusedError("not_found", msg("The API has no such address.")))
