"""The web app manifest, and keeping a player when the site is added to an iPhone's Home Screen.

The installed site may start with none of Safari's cookies. So on Apple's browsers the manifest's
first page is a link that signs it in, once.
"""

import secrets
from datetime import timedelta
from typing import Final

from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import signed_in
from accounts.limits import SharedRate
from accounts.models import User
from game.common.messages import msg
from game.common.views import uncached_page

KEY_LASTS: Final = timedelta(days=1)
_SIGNER_SALT: Final = "installed"
_USES: Final = SharedRate(msg("Too many uses of one link."), most=1, minutes=24 * 60)


@uncached_page
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    content = {
        "id": "/",
        "name": "Kings Corner",
        "short_name": "Kings Corner",
        "description": _("The family card game, with friends or against the computer."),
        "start_url": _start_url(request),
        "scope": "/",
        "display": "standalone",
        "background_color": "#0b3a2a",
        "theme_color": "#0b3a2a",
        "icons": [*icons, icons[-1] | {"purpose": "maskable"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@never_cache
def installed(request: HttpRequest, key: str) -> HttpResponse:
    """The installed site's first page, at every launch. Its script submits the form."""
    user = None if signed_in(request) or _USES.is_spent(key) else _owner(key)
    if user and request.method != "POST":
        return render(request, "accounts/accept_handover.html", {"guest": user, "installed": True})
    if user and _USES.add(key).uses == 1:
        login(request, user)
    return redirect("home")


def _start_url(request: HttpRequest) -> str:
    user, browser = signed_in(request), request.headers.get("User-Agent", "")
    # An iPad says that it is a Mac. Chrome on an iPhone is "CriOS", and is Safari underneath.
    is_apples = "Mac OS X" in browser and "Chrome/" not in browser and "Firefox/" not in browser
    if user is None or user.is_staff or not is_apples:
        return "/"
    parts = [user.pk, _sign_in_digest(user), secrets.token_hex(4)]
    return reverse("installed", args=[signing.dumps(parts, salt=_SIGNER_SALT)])


def _owner(key: str) -> User | None:
    try:
        user_id, digest, _nonce = signing.loads(key, salt=_SIGNER_SALT, max_age=KEY_LASTS)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id, is_active=True, is_staff=False).first()
    return user if user and constant_time_compare(digest, _sign_in_digest(user)) else None


def _sign_in_digest(user: User) -> str:
    """So that a new password ends the link, and so does signing any device out."""
    state = f"{user.get_session_auth_hash()}{user.sign_outs or ''}"
    return salted_hmac(_SIGNER_SALT, state).hexdigest()[:16]
