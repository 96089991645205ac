"""Tournaments, for programs."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Meta

from accounts.models import User
from game.common import limits
from game.common.views import address_of
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.features.clubs import lookup, membership
from game.features.tournaments import entries, feeds, views
from game.table.commands import TableChoices
from game.web.endpoints import created, endpoint, read_body, with_user


class NewTournament(TableChoices, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=entries.MOST_ROUNDS)] = 3
    table_size: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = 4


@endpoint("POST")
@with_user
def create_tournament(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club, address = lookup.club(code, user.pk), address_of(request)
    membership.check_organizer(club, user.pk)
    body = read_body(request, NewTournament)
    settings = body.settings(players=body.table_size)
    return created(
        request, entries.create(club, user, address, body.rounds, body.table_size, settings)
    )


@endpoint("GET")
@with_user
def tournament(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.LIVE_PAGES.spend(address_of(request))
    found = entries.find(code, user.pk)
    own = feeds.own_table(found, user.pk)
    answer: dict[str, object] = {
        "phase": found.phase,
        "round": found.round,
        "rounds": found.rounds,
        "your_table": own and own.code,
    }
    if request.GET.get("only") != "table":
        answer["standings"] = [
            {"name": line.name, "place": line.place, "points": line.points, "wins": line.wins}
            for line in feeds.lines(found)
        ]
    return JsonResponse(answer)


@endpoint("POST")
@with_user
def change_tournament(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    found = entries.find(code, user.pk)
    views.carry_out(found, user, action, found.round)
    return JsonResponse({})
