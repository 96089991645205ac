"""A tournament's page, and its view for a television. Anyone who has the link can see them."""

from dataclasses import dataclass
from typing import Any, Final

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.names import told_apart
from game.common.views import address_of, form_page, posted, render_form, uncached_page
from game.engine.choosing import differences
from game.features.clubs import membership
from game.features.clubs.organizer_views import organized_by
from game.features.tournaments import entries, rounds
from game.features.tournaments.forms import TournamentForm
from game.models import Pairing, Table, Tournament
from game.table.policy import USUAL_CLOCK
from game.web import invites
from game.web.buttons import number_in
from game.web.forms import RulesForm
from game.web.introductions import IntroductionForm
from game.web.open_tables import describe_open_table

PODIUM_PLACES: Final = 3


@dataclass(frozen=True)
class Line:
    place: int
    user: User | None
    name: str
    points: int
    wins: int


@form_page
@personal
def create(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    usual = RulesForm.values_of(club.usual_settings) | {
        "pace": "fast",
        "event_rounds": 3,
        "table_size": 4,
    }
    usual["clock"] = str(USUAL_CLOCK) if usual["clock"] == "none" else usual["clock"]
    form = TournamentForm(posted(request, usual), initial=usual)
    if form.is_valid():
        shape = form.cleaned_data["event_rounds"], form.cleaned_data["table_size"]
        tournament = entries.create(club, user, address_of(request), *shape, form.settings())
        return redirect(tournament)
    return render_form(request, "tournaments/new.html", club=club, form=form)


@form_page
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament, introduction = entries.find(code, request.user.pk), IntroductionForm(request)
    if introduction.is_valid():
        entries.join(tournament, introduction.user())
        return redirect(tournament)
    context = {
        "introduction": introduction,
        "settings": tournament.table_settings,
        "house_rules": differences(tournament.table_settings.rules),
        "link": invites.invite(request, tournament.get_absolute_url()),
    }
    return render_form(request, "tournaments/page.html", **context, **_state(request, tournament))


@uncached_page
def show(request: HttpRequest, code: str, template: str) -> HttpResponse:
    return render(request, template, _state(request, entries.find(code, request.user.pk)))


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return invites.qr_code_of(request, entries.find(code, request.user.pk).get_absolute_url())


@require_POST
@personal
def act(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    tournament = entries.find(code, request.user.pk)
    carry_out(tournament, user, action, number_in(request))
    return redirect(tournament)


def carry_out(tournament: Tournament, user: User, action: str, round_number: int) -> None:
    match action:
        case "join":
            entries.join(tournament, user)
        case "leave":
            entries.withdraw(tournament, user)
        case "start":
            rounds.start(tournament, user, Clock())
        case "end-round":
            rounds.end_round(tournament, user, round_number, Clock())
        case "end":
            rounds.end(tournament, user, Clock())


def own_table(tournament: Tournament, user_id: int | None) -> Table | None:
    """In this round, while its game goes on and the seat is still the user's."""
    own = _tables(tournament).filter(finished_at=None, seats__user=user_id or 0, seats__left=False)
    return own.first()


def lines(tournament: Tournament) -> list[Line]:
    users = {each.pk: each.user for each in tournament.players.select_related("user")}
    names = dict(zip(users, told_apart(map(tournament.club.name_of, users.values())), strict=True))
    return [
        Line(each.place, users[each.player], names[each.player], each.points, each.wins)
        for each in rounds.current_standings(tournament, list(users))
    ]


def _tables(tournament: Tournament) -> QuerySet[Table]:
    seated = Pairing.objects.filter(entrant__tournament=tournament, round=tournament.round)
    return Table.objects.filter(pk__in=seated.values("table")).order_by("pk")


def _state(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    limits.LIVE_PAGES.spend(address_of(request))
    user_id, standings = request.user.pk, lines(tournament)
    playing = _tables(tournament).filter(finished_at=None).prefetch_related("seats")
    is_over = tournament.phase == Tournament.Phase.FINISHED
    return {
        "tournament": tournament,
        "standings": standings,
        "podium": [
            line for line in standings if is_over and line.points and line.place <= PODIUM_PLACES
        ],
        "games": [describe_open_table(table, user_id) for table in playing],
        "own_table": own_table(tournament, user_id),
        "is_entered": entries.is_entered(tournament, user_id),
        "is_member": membership.of(tournament.club, user_id) is not None,
        "is_organizer": membership.is_organizer(tournament.club, user_id),
        "can_be_joined": not is_over and tournament.round < tournament.rounds,
        "fewest_players": entries.FEWEST_PLAYERS,
    }
