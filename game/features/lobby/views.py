"""The lobby's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import personal
from accounts.models import User
from game.common import limits, news
from game.common.clock import Clock
from game.common.views import address_of, form_page, render_form
from game.features.lobby import quick_games
from game.features.lobby.listings import LobbyFeed
from game.models import Block, SiteSettings
from game.web import new_table
from game.web.buttons import number_in
from game.web.introductions import IntroductionForm


@form_page
def page(request: HttpRequest) -> HttpResponse:
    SiteSettings.current().check_lobby()
    introduction = IntroductionForm(request)
    if introduction.is_valid():
        return redirect(quick_games.find(introduction.user(), address_of(request), Clock()))
    blocks = Block.objects.filter(user=request.user.pk or 0).select_related("other").order_by("-pk")
    limits.LIVE_PAGES.spend(address_of(request))
    context = {"introduction": introduction, "blocks": blocks} | LobbyFeed.context(request, "")
    return render_form(request, "lobby/page.html", **context)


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
    news.announce(news.LOBBY)
    return redirect("lobby")
