"""One socket at one table: identifies its user, and answers each of its commands."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from itertools import count
from typing import Any, Final, Protocol

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import get_language_from_request

from accounts.sockets import user_id_of
from game.common import codes, limits, metrics
from game.common.asgi import Scope, header
from game.common.build import build_id
from game.common.errors import Code, RefusedError
from game.common.messages import msg
from game.common.outages import is_outage
from game.common.translation import json_encoder
from game.live.hub import running_hub
from game.live.live_table import LiveTable
from game.live.tasks import spawn
from game.live.viewers import Viewer
from game.protocol import decoding
from game.protocol.frames import ErrorFrame, Frame, PongFrame
from game.services import lookup
from game.table.commands import ActivityCommand, ChangeCommand, HintCommand, PingCommand
from game.table.table_identity import TableIdentity

logger = logging.getLogger(__name__)

IDENTIFY_AGAIN: Final = 4401
TOO_MUCH: Final = 4429
TRY_AGAIN: Final = 4503
_numbers: Final = count()
CLOSE_CODES: Final[dict[Code, int]] = {
    "forbidden": 4403,
    "not_found": 4404,
    "rate_limited": TOO_MUCH,
}


class Playable(Protocol):
    """What a socket needs of a table."""

    identity: TableIdentity

    async def join(self, viewer: Viewer) -> None: ...
    def leave(self, viewer: Viewer) -> None: ...
    async def play(self, viewer: Viewer, command: ChangeCommand) -> None: ...
    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None: ...
    async def hint(self, viewer: Viewer, command: HintCommand) -> None: ...


class TableConsumer(AsyncWebsocketConsumer):
    """It joins no channel layer group: the hub listens to Redis once, for every socket."""

    user_id: int | None = None
    table: Playable | None = None
    address = ""
    _accepted = False

    @property
    def sees_all_hands(self) -> bool:
        return False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.address, self._name = scope["client"][0], f"socket {next(_numbers)}"
        self._encode = json_encoder(_language_of(scope))
        # `disconnect` is skipped when the consumer fails or is cancelled.
        with metrics.SOCKETS.track_inprogress(), ExitStack() as self._on_close:
            self._on_close.callback(self._leave)
            # Our own loop, since Channels' makes a task and a thread hop for every message.
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            limits.NEW_SOCKETS.spend(self.address)
            self._on_close.enter_context(limits.OPEN_SOCKETS.holding(self.address))
            hub = running_hub()
            async with hub.arrivals:
                self.identified_at = timezone.now()
                self.user_id = await hub.database.read(user_id_of, dict(self.scope))
            await self._accept()
            await self._join(self.scope["url_route"]["kwargs"]["name"])
        except PermissionDenied:
            await self.close()
        except RefusedError as refusal:
            await self._accept()
            await self.deliver(ErrorFrame(None, refusal.code, refusal.message))
            await self.close(CLOSE_CODES[refusal.code])
        except DatabaseError:
            self._leave()
            await self._accept()
            await self.close(TRY_AGAIN)

    async def find(self, name: str) -> Playable | None:
        table = await self.find_live(name)
        if table and table.identity.is_daily:
            await running_hub().database.read(lookup.check_may_see, table.identity, self.user_id)
        return table

    async def find_live(self, name: str) -> LiveTable | None:
        hub, code = running_hub(), codes.read_code(name)
        if code is None:
            return None
        if limits.WRONG_CODES.is_spent(self.address):
            await hub.database.read(lookup.check_is_seated, code, self.user_id, self.address)
        table = await hub.find(code)
        if table is None:
            limits.WRONG_CODES.spend(self.address)
        return table

    async def evict(self) -> None:
        """Close, so that the client connects again: its user or its table has changed."""
        self._leave()
        await self.close(IDENTIFY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.table:
            # Shielded, so that a change is broadcast even if this socket closes after its commit.
            await asyncio.shield(spawn(self._answer(self.table, text_data)))

    async def deliver(self, frame: Frame) -> None:
        # Daphne raises while a socket is closing, which must not cut a broadcast short.
        with suppress(Disconnected):
            await self.send(self._encode(frame).decode())

    async def _accept(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self.accept()

    async def _join(self, name: str) -> None:
        self.table = await self.find(name)
        if self.table is None:
            raise RefusedError("not_found", msg("No table has that code."))
        await self.table.join(self)
        running_hub().viewers.add(self)
        if (notice := running_hub().notice).text:
            await self.deliver(notice)

    def _leave(self) -> None:
        running_hub().viewers.discard(self)
        if self.table:
            self.table.leave(self)
        self.table = None

    async def _answer(self, table: Playable, text: str | None) -> None:
        try:
            await self._carry_out(table, text)
            metrics.COMMANDS.labels("done").inc()
            return
        except RefusedError as refusal:
            code, message = refusal.code, refusal.message
        except Exception as error:
            if is_outage(error):
                code, message = "unavailable", msg("The server can't save that just now.")
            else:
                logger.exception("A command at table %s failed.", table.identity.id)
                code, message = "internal", msg("That didn’t work, through a fault of the site’s.")
        metrics.COMMANDS.labels(code).inc()
        await self.deliver(ErrorFrame(decoding.readable_id(text or ""), code, message))

    async def _carry_out(self, table: Playable, text: str | None) -> None:
        limits.COMMANDS.spend(self._name)
        limits.COMMANDS_FROM_ADDRESS.spend(self.address)
        if text is None:
            raise RefusedError("malformed", msg("Send commands as JSON in text frames."))
        match command := decoding.decode(text):
            case PingCommand():
                await self.deliver(PongFrame(command.id, timezone.now(), build_id()))
            case HintCommand():
                limits.HINTS.spend(str(self.user_id or self._name))
                limits.HINTS_FROM_ADDRESS.spend(self.address)
                await table.hint(self, command)
            case _ if isinstance(command, ActivityCommand):
                await table.record_activity(self, command)
            case _:
                await table.play(self, command)


def _language_of(scope: Scope) -> str:
    """As for a page: by the language cookie, or else by Accept-Language."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, "cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, "accept-language")
    return get_language_from_request(request)
