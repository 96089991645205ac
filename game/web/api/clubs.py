"""Clubs and their tournaments, for programs."""

from http import HTTPStatus
from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Meta, Struct

from accounts.models import User
from game.clubs import membership
from game.common import limits
from game.common.names import clean_club_name
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.models import Club, Tournament
from game.tournaments import entries
from game.web.api.endpoints import endpoint, read_body, with_user
from game.web.api.tables import TableChoices
from game.web.clubs import lookup, tournament_page
from game.web.invites import invite


class NewClub(Struct, forbid_unknown_fields=True):
    name: str


class NewTournament(TableChoices):
    rounds: Annotated[int, Meta(ge=1, le=entries.MOST_ROUNDS)] = 3
    table_size: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = 4


@endpoint("POST")
@with_user
def create_club(request: HttpRequest, user: User) -> HttpResponse:
    name = clean_club_name(read_body(request, NewClub).name)
    return _created(request, membership.create(user, request.META["REMOTE_ADDR"], name))


@endpoint("POST")
@with_user
def join_club(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    membership.join(lookup.club(code, user.pk), user)
    return JsonResponse({})


@endpoint("POST")
@with_user
def create_tournament(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club, address = lookup.club(code, user.pk), request.META["REMOTE_ADDR"]
    membership.check_organizer(club, user.pk)
    body = read_body(request, NewTournament)
    settings = body.settings(players=body.table_size)
    return _created(
        request, entries.create(club, user, address, body.rounds, body.table_size, settings)
    )


@endpoint("GET")
@with_user
def tournament(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.LIVE_PAGES.spend(request.META["REMOTE_ADDR"])
    found = lookup.tournament(code, user.pk)
    own = tournament_page.own_table(found, user.pk)
    answer: dict[str, object] = {
        "phase": found.phase,
        "round": found.round,
        "rounds": found.rounds,
        "your_table": own and own.code,
    }
    if request.GET.get("only") != "table":
        answer["standings"] = [
            {"name": line.name, "place": line.place, "points": line.points, "wins": line.wins}
            for line in tournament_page.lines(found)
        ]
    return JsonResponse(answer)


@endpoint("POST")
@with_user
def change_tournament(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    found = lookup.tournament(code, user.pk)
    tournament_page.carry_out(found, user, action, found.round)
    return JsonResponse({})


def _created(request: HttpRequest, made: Club | Tournament) -> HttpResponse:
    answer = {"code": made.code, "url": invite(request, made.get_absolute_url()).url}
    return JsonResponse(answer, status=HTTPStatus.CREATED)
