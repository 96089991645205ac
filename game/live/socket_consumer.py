"""What every socket does: identifies its user, answers pings, and keeps its page current."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from typing import Any, Final

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import get_language_from_request

from accounts.sockets import user_id_of
from game.common import limits, metrics
from game.common.asgi import Scope, header
from game.common.build import build_id
from game.common.errors import Code, RefusedError
from game.common.messages import msg
from game.common.outages import is_outage
from game.common.time_zones import zone_from
from game.common.translation import json_encoder
from game.live.hub import running_hub
from game.live.presence import LINGER_SECONDS, SITE
from game.protocol import decoding
from game.protocol.frames import ErrorFrame, Frame, PongFrame
from game.services.feeds import Reader
from game.table.commands import Command, PingCommand, SubscribeCommand

logger = logging.getLogger(__name__)

IDENTIFY_AGAIN: Final = 4401
TOO_MUCH: Final = 4429
TRY_AGAIN: Final = 4503
_numbers: Final = count()
_DONE: Final = metrics.COMMANDS.labels("done")
CLOSE_CODES: Final[dict[Code, int]] = {
    "forbidden": 4403,
    "not_found": 4404,
    "rate_limited": TOO_MUCH,
}


class SocketConsumer(AsyncWebsocketConsumer):
    """It joins no channel layer group: the hub listens to Redis once, for every socket."""

    # Pages have limits of their own, so that they never use up the room for tables.
    opening_limit, open_limit = limits.LIVE_PAGES, limits.OPEN_PAGES
    user_id: int | None = None
    address = ""
    _accepted = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.address, self._name = scope["client"][0], f"socket {next(_numbers)}"
        self._language = _language_of(scope)
        self._encode = json_encoder(self._language)
        # `disconnect` is skipped when the consumer fails or is cancelled.
        with metrics.SOCKETS.track_inprogress(), ExitStack() as self._on_close:
            self._on_close.callback(self.leave)
            # Our own loop, since Channels' makes a task and a thread hop for every message.
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            self.opening_limit.spend(self.address)
            self._on_close.enter_context(self.open_limit.holding(self.address))
            hub = running_hub()
            async with hub.arrivals:
                self.identified_at = timezone.now()
                self.user_id = await hub.database.read(user_id_of, dict(self.scope))
            await self._accept()
            await self.join()
            hub.sockets.add(self)
            if hub.notice.text:
                await self.deliver(hub.notice)
        except PermissionDenied:
            await self.close()
        except RefusedError as refusal:
            await self._accept()
            await self.deliver(ErrorFrame(None, refusal.code, refusal.message))
            await self.close(CLOSE_CODES[refusal.code])
        except DatabaseError:
            self.leave()
            await self._accept()
            await self.close(TRY_AGAIN)

    async def join(self) -> None:
        """Its user is on the site. Raises RefusedError."""
        if user_id := self.user_id:
            hub = running_hub()
            hub.presence.count(SITE, user_id, +1)
            gone = partial(hub.presence.count, SITE, user_id, -1)
            self._on_close.callback(lambda: hub.loop.call_later(LINGER_SECONDS, gone))

    def leave(self) -> None:
        running_hub().sockets.discard(self)
        running_hub().subscriptions.remove(self)

    async def carry_out(self, command: Command) -> None:
        match command:
            case PingCommand():
                await self.deliver(PongFrame(command.id, timezone.now(), build_id()))
            case SubscribeCommand(feeds=feeds, table=table, language=language):
                limits.LIVE_PAGES.spend(self.address)
                scope = dict(self.scope)
                zone = zone_from(parse_cookie(header(scope, "cookie")))
                # The cookie may have been changed in another tab since the page was made.
                language = language if language in dict(settings.LANGUAGES) else self._language
                reader = Reader(self.user_id, language, zone, _origin_of(scope), table)
                running_hub().subscriptions.subscribe(self, reader, feeds)
            case _:
                raise RefusedError("not_found", msg("No table has that code."))

    async def evict(self) -> None:
        """Close, so that the client connects again: its user or its table has changed."""
        self.leave()
        await self.close(IDENTIFY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self in running_hub().sockets:
            await self._answer(text_data)

    async def deliver(self, frame: Frame) -> None:
        # Daphne raises while a socket is closing, which must not cut a broadcast short.
        with suppress(Disconnected):
            await self.send(self._encode(frame).decode())

    async def _accept(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self.accept()

    async def _answer(self, text: str | None) -> None:
        try:
            limits.COMMANDS.spend(self._name)
            limits.COMMANDS_FROM_ADDRESS.spend(self.address)
            await self.carry_out(_decoded(text))
            _DONE.inc()
            return
        except RefusedError as refusal:
            code, message = refusal.code, refusal.message
        except Exception as error:
            if is_outage(error):
                code, message = "unavailable", msg("The server can't save that just now.")
            else:
                logger.exception("A command at %s failed.", self.place)
                code, message = "internal", msg("That didn’t work, through a fault of the site’s.")
        metrics.COMMANDS.labels(code).inc()
        await self.deliver(ErrorFrame(decoding.readable_id(text or ""), code, message))
        await asyncio.sleep(0)  # so that a flood of commands does not hold up the other sockets

    @property
    def place(self) -> str:
        """For the log."""
        return "a page"


def _decoded(text: str | None) -> Command:
    if text is None:
        raise RefusedError("malformed", msg("Send commands as JSON in text frames."))
    return decoding.decode(text)


def _origin_of(scope: Scope) -> str:
    """A browser's Origin has been checked to be this site. A program may send none."""
    origin = header(scope, "origin")
    return (
        origin
        if origin.endswith(f"//{header(scope, 'host')}")
        else f"http://{header(scope, 'host')}"
    )


def _language_of(scope: Scope) -> str:
    """As for a page: by the language cookie, or else by Accept-Language."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, "cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, "accept-language")
    return get_language_from_request(request)
