"""A one-time link that makes another device the same person, seats and all."""

from http import HTTPStatus
from typing import Final

import segno
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import lifecycle
from accounts.guests import personal, signed_in
from accounts.models import Handover, User
from accounts.views.sign_in import merging_guest
from game.common import codes
from game.common.errors import RefusedError
from game.common.messages import msg
from game.services import unfinished_games
from game.web import costly_pages
from game.web.invites import invite

BORROWED: Final = msg(
    "This browser belongs to someone else in the same game. Open the link in a private window."
)
TWO_ACCOUNTS: Final = msg(
    "This browser is signed in to another account. Sign out, or open the link in a private window."
)


@personal
def offer(request: HttpRequest, user: User) -> HttpResponse:
    code = codes.read_code(request.GET.get("table", ""))
    context: dict[str, object] = {"present_at": code}
    if request.method == "POST" and user.is_guest:
        path = reverse("accept-handover", args=[Handover.issue(user)])
        link = invite(request, path + (f"?table={code}" if code else ""))
        with costly_pages.limited(request):
            picture = segno.make_qr(link.url).svg_inline(border=2, omitsize=True)
        context |= {"link": link, "picture": picture}
    return render(request, "accounts/handover.html", context)


@never_cache
def accept(request: HttpRequest, key: str) -> HttpResponse:
    """Sign this browser in as the link's owner. Only a POST does, since chat apps fetch links."""
    handover = Handover.find(key)
    user = signed_in(request)
    other = user if handover and user != handover.user else None
    if handover and other and unfinished_games.play_each_other(other, handover.user):
        raise RefusedError("forbidden", BORROWED)
    if handover and other and other.is_staff:
        raise RefusedError(
            "forbidden", msg("This link is for the guest. An admin can’t use it here.")
        )
    if handover and other and not other.is_guest and not handover.user.is_guest:
        raise RefusedError("forbidden", TWO_ACCOUNTS)
    if handover and request.method != "POST":
        joined = other if other and (not other.is_guest or other.has_history) else None
        context: dict[str, object] = {"guest": handover.user, "other": joined}
        return render(request, "accounts/accept_handover.html", context)
    if handover is None or not handover.delete()[0]:
        message = _("It works once, and not for long. Get a new one where you got this one.")
        context = {"title": _("That link has expired"), "message": message}
        return render(request, "problem.html", context, status=HTTPStatus.NOT_FOUND)
    if user and not user.is_guest:
        lifecycle.merge(handover.user, user)
    else:
        with merging_guest(request):
            login(request, handover.user)
    code = codes.read_code(request.GET.get("table", ""))
    return redirect("table", code) if code else redirect("home")
