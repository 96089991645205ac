"""The pages of a club's organizer, and leaving a club."""

from http import HTTPStatus

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.features.clubs import lookup, membership, standings
from game.features.clubs.forms import ClubNameForm
from game.models import Club
from game.web.buttons import number_in
from game.web.forms import RulesForm


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def manage(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    form = ClubNameForm(
        request.POST if request.method == "POST" else None, initial={"club_name": club.name}
    )
    if form.is_valid():
        Club.objects.filter(pk=club.pk).update(name=form.cleaned_data["club_name"])
        return redirect(club)
    context = {
        "club": club,
        "form": form,
        "members": club.members[1:],
        "removed": club.memberships.filter(removed=True).select_related("user").order_by("pk"),
    }
    return render(request, "clubs/manage.html", context, status=status_of(form))


@require_POST
@personal
def act(request: HttpRequest, user: User, code: str, action: str) -> HttpResponse:
    club, number = organized_by(user, code), number_in(request)
    match action:
        case "season":
            standings.start_season(club, after=number)
            messages.info(request, _("A new season has begun."))
        case "renew":
            membership.renew_link(club, code.upper())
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


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def usual_rules(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    current = RulesForm.values_of(club.usual_settings)
    form = RulesForm(
        current | request.POST.dict() if request.method == "POST" else None, initial=current
    )
    if form.is_valid():
        Club.objects.filter(pk=club.pk).update(usual=msgspec.to_builtins(form.settings()))
        return redirect(club)
    return render(request, "clubs/rules.html", {"club": club, "form": form}, status=status_of(form))


def organized_by(user: User, code: str) -> Club:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    club = lookup.club(code, user.pk)
    membership.check_organizer(club, user.pk)
    return club


def status_of(form: forms.Form) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
