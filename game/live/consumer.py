"""One socket at one table: finds the table, and hands it each command."""

from typing import Final, Protocol

from game.common import codes, limits
from game.common.errors import RefusedError
from game.common.messages import msg
from game.live.hub import running_hub
from game.live.live_table import LiveTable
from game.live.socket_consumer import SocketConsumer
from game.live.viewers import Viewer
from game.services import lookup
from game.table.commands import (
    ActivityCommand,
    ChangeCommand,
    Command,
    HintCommand,
    PingCommand,
    SubscribeCommand,
)
from game.table.table_identity import TableIdentity

# The close codes of a program that has finished, and of a page that has been left.
_ON_PURPOSE: Final = (1000, 1001)


class Playable(Protocol):
    """What a socket needs of a table."""

    identity: TableIdentity

    async def join(self, viewer: Viewer) -> None: ...
    def leave(self, viewer: Viewer) -> None: ...
    async def play(self, viewer: Viewer, command: ChangeCommand) -> None: ...
    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None: ...
    async def hint(self, viewer: Viewer, command: HintCommand) -> None: ...


class TableConsumer(SocketConsumer):
    opening_limit, open_limit = limits.NEW_SOCKETS, limits.OPEN_SOCKETS
    table: Playable | None = None
    closed_on_purpose = False

    @property
    def sees_all_hands(self) -> bool:
        return False

    @property
    def place(self) -> str:
        return f"table {self.table and self.table.identity.id}"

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

    async def join(self) -> None:
        self.table = await self.find(self.scope["url_route"]["kwargs"]["name"])
        if self.table is None:
            raise RefusedError("not_found", msg("No table has that code."))
        await self.table.join(self)
        if not isinstance(self.table, LiveTable):
            await super().join()  # Someone at a real table is present there instead.

    async def disconnect(self, code: int) -> None:
        self.closed_on_purpose = code in _ON_PURPOSE

    def leave(self) -> None:
        super().leave()
        if self.table:
            self.table.leave(self)
        self.table = None

    async def carry_out(self, command: Command) -> None:
        if self.table is None or isinstance(command, PingCommand | SubscribeCommand):
            await super().carry_out(command)
        elif isinstance(command, HintCommand):
            limits.HINTS.spend(str(self.user_id or self._name))
            limits.HINTS_FROM_ADDRESS.spend(self.address)
            await self.table.hint(self, command)
        elif isinstance(command, ActivityCommand):
            await self.table.record_activity(self, command)
        else:
            await self.table.play(self, command)
