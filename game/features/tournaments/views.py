"""A tournament's page, and its view for a television. Anyone who has the link can see them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.views import address_of, form_page, posted, render_form, uncached_page
from game.engine.choosing import differences
from game.features.clubs.organizer_views import organized_by
from game.features.tournaments import entries, feeds, rounds
from game.features.tournaments.forms import TournamentForm
from game.models import Tournament
from game.table.policy import USUAL_CLOCK
from game.web import errors, invites
from game.web.buttons import number_in
from game.web.forms import RulesForm
from game.web.introductions import IntroductionForm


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
        try:
            return redirect(
                entries.create(club, user, address_of(request), *shape, form.settings())
            )
        except RefusedError as refusal:
            return errors.above_form(request, refusal, "tournaments/new.html", club=club, form=form)
    return render_form(request, "tournaments/new.html", club=club, form=form)


@form_page
def page(request: HttpRequest, code: str) -> HttpResponse:
    limits.LIVE_PAGES.spend(address_of(request))
    tournament, introduction = entries.find(code, request.user.pk), IntroductionForm(request)
    if introduction.is_valid():
        entries.join(tournament, introduction.user())
        return redirect(tournament)
    context = {
        "introduction": introduction,
        "settings": tournament.table_settings,
        "house_rules": differences(tournament.table_settings.rules),
    }
    for feed in feeds.StandingsFeed, feeds.EntryFeed:
        context |= feed.context(request, (tournament, tournament.code))
    return render_form(request, "tournaments/page.html", **context)


@uncached_page
def television(request: HttpRequest, code: str) -> HttpResponse:
    limits.LIVE_PAGES.spend(address_of(request))
    found = entries.find(code, request.user.pk)
    context = feeds.StandingsFeed.context(request, (found, found.code))
    return render(request, "tournaments/television.html", context)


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
