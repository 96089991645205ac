"""One socket at one table."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import Any, Final, Protocol

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import timezone

from game import codes, limits
from game.live import commands
from game.live.audience import Viewer
from game.live.commands import AsideCommand, ChangeCommand, HintCommand, PingCommand
from game.live.extras import Identity
from game.live.frames import ErrorFrame, Frame, PongFrame
from game.live.hub import running_hub
from game.live.table import LiveTable
from game.live.tasks import spawn
from game.refusals import RefusedError

logger = logging.getLogger(__name__)

IDENTIFY_AGAIN: Final = 4401
NOT_ALLOWED: Final = 4403
NO_SUCH_TABLE: Final = 4404
TRY_AGAIN: Final = 4503


class Playable(Protocol):
    """What a socket needs of a table."""

    identity: Identity

    async def join(self, viewer: Viewer) -> None: ...
    def leave(self, viewer: Viewer) -> None: ...
    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None: ...
    async def aside(self, viewer: Viewer, command: AsideCommand) -> None: ...
    async def hint(self, viewer: Viewer, command: HintCommand) -> None: ...


class TableConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = None  # type: ignore[assignment]  # the hub's channel serves every socket
    user_id: int | None = None
    table: Playable | None = None

    @property
    def sees_all_hands(self) -> bool:
        return False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The inherited method visits the shared database thread for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.user_id = getattr(self.scope["user"], "pk", None)
        self.identified_at = self.scope["identified_at"]  # type: ignore[typeddict-item]
        self._socket_id = secrets.token_hex(8)
        await self.accept()
        try:
            self.table = await self.find(self.scope["url_route"]["kwargs"]["name"])
            if self.table:
                await self.table.join(self)
                if (notice := running_hub().notice).text:
                    await self.deliver(notice)
            else:
                await self.deliver(ErrorFrame(None, "not_found", "No table has that code."))
                await self.close(NO_SUCH_TABLE)
        except RefusedError as refusal:
            await self.deliver(ErrorFrame(None, refusal.code, refusal.message))
            await self.close(NOT_ALLOWED)
        except DatabaseError:
            self._leave()
            await self.close(TRY_AGAIN)

    async def find(self, name: str) -> Playable | None:
        return await self.find_live(name)

    async def find_live(self, name: str) -> LiveTable | None:
        code = codes.read_code(name)
        return await running_hub().find(code) if code else None

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:
            # `disconnect` is skipped when the consumer fails or is cancelled.
            self._leave()

    async def evict(self) -> None:
        """The user may no longer be who they were at the handshake."""
        self._leave()
        await self.close(IDENTIFY_AGAIN)

    def _leave(self) -> None:
        if self.table:
            self.table.leave(self)
        self.table = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.table:
            # Shielded, so that a closing socket cannot come between a commit and its news.
            await asyncio.shield(spawn(self._answer(self.table, text_data)))

    async def deliver(self, frame: Frame) -> None:
        # Daphne raises while a socket is closing, which must not cut a broadcast short.
        with suppress(Disconnected):
            await self.send(msgspec.json.encode(frame).decode())

    async def _answer(self, table: Playable, text: str | None) -> None:
        try:
            await self._carry_out(table, text)
        except RefusedError as refusal:
            reply_to = commands.readable_id(text or "")
            await self.deliver(ErrorFrame(reply_to, refusal.code, refusal.message))
        except Exception:
            logger.exception("A command at table %s failed.", table.identity.code)
            message = "The server can't save that just now."
            await self.deliver(ErrorFrame(commands.readable_id(text or ""), "unavailable", message))

    async def _carry_out(self, table: Playable, text: str | None) -> None:
        limits.COMMANDS.spend(self._socket_id)
        if text is None:
            raise RefusedError("malformed", "Send commands as JSON in text frames.")
        match command := commands.decode(text):
            case PingCommand():
                await self.deliver(PongFrame(command.id, timezone.now()))
            case HintCommand():
                await table.hint(self, command)
            case _ if isinstance(command, AsideCommand):
                await table.aside(self, command)
            case _:
                await table.submit(self, command)
