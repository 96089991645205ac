"""The lobby's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.views import address_of, form_page, render_form, uncached_page
from game.features.lobby import listings, quick_games
from game.models import Block, SiteSettings
from game.web import new_table
from game.web.buttons import number_in
from game.web.introductions import IntroductionForm
from game.web.open_tables import describe_open_table


@form_page
def page(request: HttpRequest) -> HttpResponse:
    SiteSettings.current().check_lobby()
    introduction = IntroductionForm(request)
    if introduction.is_valid():
        return redirect(quick_games.find(introduction.user(), address_of(request), Clock()))
    blocks = Block.objects.filter(user=request.user.pk or 0).select_related("other").order_by("-pk")
    context = {"introduction": introduction, "blocks": blocks} | _listing(request)
    return render_form(request, "lobby/page.html", **context)


@uncached_page
def live(request: HttpRequest) -> HttpResponse:
    SiteSettings.current().check_lobby()
    return render(request, "lobby/live.html", _listing(request))


@require_POST
@personal
def play_the_computer_instead(request: HttpRequest, user: User) -> HttpResponse:
    """The seat is given up first. If the deal has just come, the player goes to that game."""
    dealt = quick_games.stop_looking(user)
    return redirect(dealt) if dealt else new_table.play_computer(request)


@require_POST
@personal
def unblock(request: HttpRequest, user: User) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    user.blocks.filter(pk=number_in(request)).delete()
    return redirect("lobby")


def _listing(request: HttpRequest) -> dict[str, Any]:
    limits.LIVE_PAGES.spend(address_of(request))
    found = listings.look(request.user.pk)
    games = [describe_open_table(table, request.user.pk) for table in found.tables]
    return {"lobby": found, "games": games}
