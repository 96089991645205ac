"""The pages of a club's organizer, and leaving a club."""

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import personal
from accounts.models import User
from game.common import codes, limits
from game.common.views import form_page, posted, render_form
from game.features.clubs import lookup, membership, standings
from game.features.clubs.forms import ClubNameForm
from game.models import Club
from game.web.buttons import number_in
from game.web.call_form import CallForm
from game.web.forms import RulesForm


@form_page
@personal
def manage(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    form = ClubNameForm(posted(request), initial={"club_name": club.name})
    if form.is_valid():
        membership.change(club, name=form.cleaned_data["club_name"])
        return redirect(club)
    removed = club.memberships.filter(removed=True).select_related("user").order_by("pk")
    people = {"members": club.members[1:], "removed": removed}
    return render_form(request, "clubs/manage.html", club=club, form=form, **people)


@require_POST
@personal
def act(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    club, number = organized_by(user, code), number_in(request)
    match action:
        case "season":
            standings.start_season(club, after=number)
            messages.info(request, _("A new season has begun."))
        case "renew":
            membership.renew_link(club, codes.read_long_code(code))
            messages.info(
                request, _("The club has a new link. The old one now works only for members.")
            )
        case "organizer":
            membership.pass_the_role(club, number)
        case _:
            membership.set_removed(club, number, removed=action == "remove")
            return redirect("manage-club", club.code)
    club.refresh_from_db()
    return redirect(club)


@require_POST
@personal
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    if club := membership.find(code, user.pk):
        membership.leave(club, user)
    return redirect("home")


@form_page
@personal
def usual_rules(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    current = RulesForm.values_of(club.usual_settings)
    form = RulesForm(posted(request, current), initial=current)
    if form.is_valid():
        membership.change(club, usual=msgspec.to_builtins(form.settings()))
        return redirect(club)
    return render_form(request, "clubs/rules.html", club=club, form=form)


@form_page
@personal
def call(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    form = CallForm(posted(request), initial={"call_link": club.call_link})
    if form.is_valid():
        membership.set_call(club, form.cleaned_data["call_link"])
        return redirect(club)
    return render_form(request, "clubs/call.html", club=club, form=form)


def organized_by(user: User, code: str) -> Club:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    club = lookup.club(code, user.pk)
    membership.check_organizer(club, user.pk)
    return club
