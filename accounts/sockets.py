"""Decides who is behind a socket's handshake."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.utils import timezone

from accounts.bans import is_banned
from accounts.models import Token, is_bearer
from config.gate import Application, Scope, header


def identify(application: Application) -> Application:
    """Sets `scope["user"]` from a token, or from a cookie sent by one of this site's own pages."""
    deny: Any = WebsocketDenier.as_asgi(channel_layer_alias=None)

    async def unless_banned(scope: Scope, receive: Any, send: Any) -> None:
        banned = not scope["user"].pk and await database_sync_to_async(is_banned)(scope["session"])
        await (deny if banned else application)(scope, receive, send)

    by_cookie: Any = AuthMiddlewareStack(unless_banned)

    async def identified(scope: Scope, receive: Any, send: Any) -> None:
        scope = {**scope, "identified_at": timezone.now()}
        authorization = header(scope, "authorization")
        if is_bearer(authorization):
            user = await database_sync_to_async(Token.bearer)(authorization)
            await (application if user else deny)({**scope, "user": user}, receive, send)
        else:
            await (by_cookie if _may_use_cookies(scope) else deny)(scope, receive, send)

    return identified


def _may_use_cookies(scope: Scope) -> bool:
    origin = header(scope, "origin").lower()
    if not origin:
        return not header(scope, "cookie")
    host = header(scope, "host").lower()
    return origin in (settings.PUBLIC_URL, f"http://{host}", f"https://{host}")
