"""Finding a game with strangers, and blocking or reporting one."""

from typing import Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Struct

from accounts.models import User
from game.common import codes, limits
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.views import address_of
from game.features.lobby import listings, moderation, quick_games
from game.models import Table
from game.table.commands import SeatNumber
from game.web.endpoints import endpoint, read_body, with_user


class Complaint(Struct, forbid_unknown_fields=True):
    player: int | None = None
    seat: SeatNumber | None = None
    reason: Literal["name", "behavior", "cheating"] = "behavior"

    def __post_init__(self) -> None:
        if self.player is None and self.seat is None:
            raise ValueError("Give `player` or `seat`")


@endpoint("GET")
@with_user
def lobby(request: HttpRequest, user: User) -> HttpResponse:
    limits.LIVE_PAGES.spend(address_of(request))
    found = listings.LobbyFeed("", [user.pk]).seen_by(user.pk)
    tables = [{"code": game.table.code, "dealt": game.table.is_dealt} for game in found.games]
    return JsonResponse({"about": found.about, "waiting": found.waiting, "tables": tables})


@endpoint("POST")
@with_user
def quick(request: HttpRequest, user: User) -> HttpResponse:
    return JsonResponse({"code": quick_games.find(user, address_of(request), Clock()).code})


@endpoint("POST")
@with_user
def complain(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    table = Table.objects.filter(code=codes.read_code(code) or "").first()
    if table is None:
        raise RefusedError("not_found", moderation.NO_SEAT_THERE)
    body = read_body(request, Complaint)
    other = moderation.met_at(table, user, body.player, body.seat)
    moderation.block(user, other, body.reason if action == "report" else "")
    return JsonResponse({})
