"""Keeps a player the same person when a tunnel gives the site a new address.

A browser keeps separate cookies for each address, so it is sent back and forth:

1. `leave`, at the old address, sends it to the new one.
2. `ask`, at the new address, gives it a random cookie, and sends it back with the same value.
3. `vouch`, at the old address, signs who the player is together with that value.
4. `arrive`, at the new address, signs the player in if the value is this browser's.

So the signed link is of no use in any other browser, and needs no confirming.
"""

import secrets
from datetime import timedelta
from typing import Final
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.guests import signed_in
from accounts.models import User
from accounts.views.sign_in import keep_guest, merging_guest
from game.common import addresses
from game.common.public_address import OBSERVED
from game.common.views import origin_of, uncached_page
from game.services import unfinished_games

COOKIE: Final = "kings_corner_carry_over"
LASTS: Final = timedelta(minutes=2)
# In the session at the old address: the address that it has reached, or when it last tried to.
CARRIED_TO, TRIED_AT = "_carried_to", "_carry_tried_at"
SECONDS_BETWEEN_TRIES: Final = 60 * 60
# The host must always be able to reach these on their own computer.
LEFT_ALONE: Final = ("/admin/", "/setup/", "/welcome/", "/move", "/offline", "/installed/")


class CarryOverMiddleware(MiddlewareMixin):
    """Takes a player who opens a page at an old address to the same page at the new one, once."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Until someone has come by it, the new address may not work yet.
        if not (OBSERVED.last_visit and _can_leave(request)) or OBSERVED.tunnel_problem:
            return None
        is_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if not is_a_page or request.path.startswith(LEFT_ALONE) or signed_in(request) is None:
            return None
        now, session = timezone.now().timestamp(), request.session
        has_just_tried = abs(now - session.get(TRIED_AT, 0)) < SECONDS_BETWEEN_TRIES
        if session.get(CARRIED_TO) == settings.PUBLIC_URL or has_just_tried:
            return None
        session[TRIED_AT] = now
        # Not a redirect: this page may follow a form, which the CSP lets lead to no other address.
        url = _first_step(request, request.get_full_path())
        context = {"url": url, "address": settings.PUBLIC_URL}
        response = render(request, "hosting/moving.html", context)
        add_never_cache_headers(response)
        return response


@uncached_page
def leave(request: HttpRequest) -> HttpResponse:
    page = _next_page(request)
    return redirect(_first_step(request, page) if _can_leave(request) else page)


@uncached_page
def ask(request: HttpRequest) -> HttpResponse:
    # Any other site could pass the value on, and have this browser signed in as someone else.
    if (old := request.GET.get("from", "")) not in _old_addresses(request):
        return redirect(_next_page(request))
    value = secrets.token_urlsafe(16)
    response = redirect(_url(old, "move-vouch", browser=value, next=_next_page(request)))
    response.set_cookie(COOKIE, value, LASTS, httponly=True, samesite="Lax")
    return response


@uncached_page
def vouch(request: HttpRequest) -> HttpResponse:
    user, page = signed_in(request), _next_page(request)
    if not _can_leave(request):
        return redirect(page)
    if user is None:
        return redirect(settings.PUBLIC_URL + page)
    request.session[CARRIED_TO] = settings.PUBLIC_URL
    key = signing.dumps([user.pk, _proof(user, request.GET.get("browser", ""))], salt=COOKIE)
    return redirect(_url(settings.PUBLIC_URL, "move-arrive", key=key, next=page))


@uncached_page
def arrive(request: HttpRequest) -> HttpResponse:
    if player := _vouched_for(request):
        _sign_in(request, player)
    response = redirect(_next_page(request))
    response.delete_cookie(COOKIE, samesite="Lax")
    return response


def _sign_in(request: HttpRequest, player: User) -> None:
    """The browser may have been to the new address already, as a newcomer."""
    here = signed_in(request)
    if here and (here == player or not here.is_guest):
        return
    if here and unfinished_games.play_each_other(here, player):
        return  # They are two people, who share this browser.
    if here and here.has_history and not player.is_guest:
        keep_guest(request)  # as at a sign-in, since the account may be another person's
        login(request, player)
    else:
        with merging_guest(request):
            login(request, player)


def _vouched_for(request: HttpRequest) -> User | None:
    try:
        user_id, proof = signing.loads(request.GET.get("key", ""), salt=COOKIE, max_age=LASTS)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id, is_active=True).first()
    browser = request.COOKIES.get(COOKIE)
    is_proved = user and browser and constant_time_compare(proof, _proof(user, browser))
    return user if is_proved else None


def _proof(user: User, browser: str) -> str:
    """A new password ends it, and so does signing any device out."""
    state = f"{browser} {user.get_session_auth_hash()} {user.sign_outs}"
    return salted_hmac(COOKIE, state).hexdigest()


def _can_leave(request: HttpRequest) -> bool:
    return origin_of(request) in _old_addresses(request)


def _old_addresses(request: HttpRequest) -> set[str]:
    if not (OBSERVED.is_a_tunnels and settings.PUBLIC_URL):
        return set()
    hosts = {"127.0.0.1", settings.LAN_ADDRESS, *addresses.machine_names()} - {""}
    return {addresses.site_url(host, request.get_port()) for host in hosts}


def _first_step(request: HttpRequest, page: str) -> str:
    return _url(settings.PUBLIC_URL, "move-ask", next=page, **{"from": origin_of(request)})


def _url(origin: str, view: str, **query: str) -> str:
    return f"{origin}{reverse(view)}?{urlencode(query)}"


def _next_page(request: HttpRequest) -> str:
    page = request.GET.get("next", "")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "/"
