"""Starting a rated game, and the leaderboard."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import personal, user_or_new_guest
from accounts.models import User
from game.common import limits
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.common.views import address_of, uncached_page
from game.features.ratings import leaderboard, rated_games
from game.models import Rating, SiteSettings
from game.web import new_table
from game.web.forms import ComputerForm

LEADERS_SHOWN: Final = 100


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    form = ComputerForm(new_table.last_choices(request, ComputerForm) | request.POST.dict())
    require(form.is_valid(), msg("That page was out of date. Open it afresh."), "malformed")
    chosen, address = form.cleaned_data, address_of(request)
    table = rated_games.begin(
        user_or_new_guest(request).pk, address, chosen["level"], chosen["pace"]
    )
    return redirect(table.get_absolute_url() + new_table.DEAL_AT_ONCE)


@uncached_page
def leaders(request: HttpRequest) -> HttpResponse:
    SiteSettings.current().check_lobby()
    limits.COSTLY_PAGES.spend(address_of(request))
    own = Rating.objects.filter(user=request.user.pk or 0).first()
    context = {
        "leaders": leaderboard.listed()[:LEADERS_SHOWN],
        "games_to_go": max(0, leaderboard.FEWEST_GAMES - (own.ranked_games if own else 0)),
    }
    return render(request, "lobby/leaderboard.html", context)


@require_POST
@personal
def choose_leaderboard(request: HttpRequest, user: User) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    if user.is_guest or user.is_bot:
        raise RefusedError("forbidden", msg("The leaderboard is for players with an account."))
    User.objects.filter(pk=user.pk).update(on_leaderboard=request.POST.get("listed") == "yes")
    return redirect("leaderboard")
