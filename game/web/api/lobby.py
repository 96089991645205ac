"""Finding a game with strangers, and blocking or reporting one."""

from typing import Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Struct

from accounts.models import User
from game.common import codes, limits
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.messages import msg
from game.lobby import listings, moderation, quick_games
from game.models import SiteSettings, Table
from game.table.commands import SeatNumber
from game.web.api.endpoints import endpoint, read_body, with_user


class Complaint(Struct, forbid_unknown_fields=True):
    seat: SeatNumber
    reason: Literal["name", "behavior", "cheating"] = "behavior"


@endpoint("GET")
@with_user
def lobby(request: HttpRequest, user: User) -> HttpResponse:
    limits.LIVE_PAGES.spend(request.META["REMOTE_ADDR"])
    SiteSettings.current().check_lobby()
    found = listings.look(user.pk)
    tables = [{"code": table.code, "dealt": table.is_dealt} for table in found.tables]
    return JsonResponse({"about": found.about, "waiting": found.waiting, "tables": tables})


@endpoint("POST")
@with_user
def quick(request: HttpRequest, user: User) -> HttpResponse:
    return JsonResponse({"code": quick_games.find(user, request.META["REMOTE_ADDR"], Clock()).code})


@endpoint("POST")
@with_user
def complain(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    table = Table.played_by(user).filter(code=codes.read_code(code) or "").first()
    if table is None:
        raise RefusedError("not_found", msg("You have had no seat at a table with that code."))
    body = read_body(request, Complaint)
    if action == "report":
        moderation.report(user, table, body.seat, body.reason)
    else:
        moderation.block(user, table, body.seat)
    return JsonResponse({})
