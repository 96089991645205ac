"""A club's own page, and what every member can do on it."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits, names
from game.common.errors import RefusedError
from game.common.translation import translate
from game.common.views import address_of, form_page, posted, render_form
from game.features.clubs import activity, feeds, lookup, membership
from game.features.clubs.deal_in import deal_in
from game.features.clubs.forms import ClubNameForm
from game.features.notifications.views import push_state
from game.services.create_table import check_may_create
from game.web import errors, invites
from game.web.buttons import number_in
from game.web.introductions import IntroductionForm
from game.web.table_lookup import table_or_404


@form_page
def create(request: HttpRequest) -> HttpResponse:
    check_may_create(request.user.pk)
    form, introduction = ClubNameForm(posted(request)), IntroductionForm(request)
    if form.is_valid() and introduction.is_valid():
        name, address = form.cleaned_data["club_name"], address_of(request)
        try:
            return redirect(membership.create(introduction.user(), address, name))
        except RefusedError as refusal:
            forms = {"form": form, "introduction": introduction}
            return errors.above_form(request, refusal, "clubs/new.html", **forms)
    return render_form(request, "clubs/new.html", form=form, introduction=introduction)


@require_POST
@personal
def create_from_group(request: HttpRequest, user: User, code: str) -> HttpResponse:
    name = _("%(name)s’s club") % {"name": user.name} if user.name else _("Our club")
    table, address = table_or_404(request, code), address_of(request)
    return redirect(
        membership.create_from_group(table, user, address, name[: names.MAX_CLUB_LENGTH])
    )


@form_page
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Someone who is not a member sees only its name and a way to join."""
    limits.LIVE_PAGES.spend(address_of(request))
    club, introduction = lookup.club(code, request.user.pk), IntroductionForm(request)
    if introduction.is_valid():
        membership.join(club, introduction.user())
    if introduction.is_valid() or request.path != club.get_absolute_url():
        return redirect(club)
    if request.user.pk not in club.member_ids:
        invitation = {"club": club, "introduction": introduction, "count": len(club.member_ids)}
        return render_form(request, "clubs/join.html", **invitation)
    limits.COSTLY_PAGES.spend(address_of(request))
    context: dict[str, Any] = {"push": push_state(request)}
    for feed in feeds.ClubFeed, feeds.GamesFeed, feeds.MembersFeed, feeds.ChatFeed:
        context |= feed.context(request, club)
    return render(request, "clubs/club.html", context)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return invites.qr_code_of(request, lookup.club(code, request.user.pk).get_absolute_url())


@require_POST
@personal
def new_game(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club, is_slow = lookup.club(code, user.pk), request.POST.get("when") == "days"
    return redirect(activity.new_game(club, user, address_of(request), is_slow))


@require_POST
@personal
def deal_in_everyone(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    club = lookup.club(code, user.pk)
    try:
        return redirect(deal_in(club, user, address_of(request)))
    except RefusedError as refusal:
        if refusal.code != "illegal":
            raise
        messages.info(request, translate(refusal.message))
        return redirect(club)


@require_POST
@personal
def invite(request: HttpRequest, user: User, code: str) -> HttpResponse:
    limits.CLUB_AND_LOBBY_CHANGES.spend(str(user.pk))
    club = lookup.club(code, user.pk)
    return redirect(activity.invite(club, user, address_of(request), number_in(request)))


@form_page
@personal
def chat(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """Takes a message from the club page's script, or shows earlier ones."""
    club = lookup.club(code, user.pk)
    if request.method == "POST":
        try:
            activity.say(club, user, request.POST.get("text", ""), request.POST.get("key", ""))
        except RefusedError as refusal:
            return errors.as_json(refusal)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    membership.check_member(club, user.pk)
    limits.COSTLY_PAGES.spend(address_of(request))
    shown = Paginator(activity.lines_of(club), feeds.LINES_SHOWN).get_page(request.GET.get("page"))
    return render(request, "clubs/chat.html", {"club": club, "page": shown, "lines": shown})
