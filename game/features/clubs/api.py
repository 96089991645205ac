"""Clubs, for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Struct

from accounts.models import User
from game.common import limits
from game.common.names import clean_club_name
from game.common.views import address_of
from game.features.clubs import lookup, membership
from game.web.endpoints import created, endpoint, read_body, with_user


class NewClub(Struct, forbid_unknown_fields=True):
    name: str


@endpoint("POST")
@with_user
def create_club(request: HttpRequest, user: User) -> HttpResponse:
    name = clean_club_name(read_body(request, NewClub).name)
    return created(request, membership.create(user, address_of(request), name))


@endpoint("POST")
@with_user
def join_club(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    membership.join(lookup.club(code, user.pk), user)
    return JsonResponse({})
