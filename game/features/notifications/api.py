"""Subscribing a browser to Web Push."""

from http import HTTPStatus
from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from msgspec import Meta, Struct

from accounts.guests import signed_in
from accounts.models import User
from game.common import limits
from game.features.notifications import subscriptions, web_push
from game.web.endpoints import endpoint, read_body, with_user


class Endpoint(Struct):
    endpoint: Annotated[str, Meta(pattern=r"^[!-~]*\Z")]


class Keys(Struct):
    p256dh: Annotated[str, Meta(max_length=88, pattern=r"^[!-~]*\Z")]
    auth: Annotated[str, Meta(max_length=24, pattern=r"^[!-~]*\Z")]


class Subscription(Endpoint):
    """As a browser gives it, which may be with more fields."""

    keys: Keys


@endpoint("GET", "POST", "DELETE")
def push(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        # The token is for the service worker, which has no page to read one from.
        key = web_push.public_key(web_push.site_key())
        return JsonResponse({"key": key, "csrf": get_token(request)})
    return _subscribe(request) if request.method == "POST" else _unsubscribe(request)


@with_user
def _subscribe(request: HttpRequest, user: User) -> HttpResponse:
    limits.SUBSCRIPTIONS.spend(str(user.pk))
    given = read_body(request, Subscription)
    site = f"{request.scheme}://{request.get_host()}"
    subscriptions.add_browser(user, given.endpoint, given.keys.p256dh, given.keys.auth, site)
    if signed_in(request) == user:
        if request.session.get(subscriptions.SESSION_KEY) != given.endpoint:
            subscriptions.stop_telling_this_browser(request, user)  # at the endpoint it had
        request.session[subscriptions.SESSION_KEY] = given.endpoint
    return JsonResponse({}, status=HTTPStatus.CREATED)


@with_user
def _unsubscribe(request: HttpRequest, user: User) -> HttpResponse:
    given = read_body(request, Endpoint)
    subscriptions.remove(user.push_subscriptions.filter(endpoint=given.endpoint))
    request.session.pop(subscriptions.SESSION_KEY, None)
    return JsonResponse({})
