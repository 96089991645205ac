"""A table in memory, and the one way to change it: read, decide, append, and retry on a conflict.

Sockets use it through `live/live_table.py`. Everything else does through `blocking_table.py`.
"""

import asyncio
from collections.abc import Callable, Container
from typing import Final, Protocol, TypeAlias

from django.db import IntegrityError
from msgspec.structs import replace

from game.common import news
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.faces import clean_face
from game.common.names import clean_name
from game.common.workers import Arguments, Result
from game.store import load_table, log
from game.store.change import Change
from game.store.commit import Receipt
from game.store.topics import topics_of
from game.table import commands
from game.table.chat_and_requests import Activity
from game.table.command_keys import AppliedKeys, command_key
from game.table.commands import ChangeCommand
from game.table.context import CommandContext
from game.table.decide import decide
from game.table.entries import Entry, Row
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity

# Returns the entry to append, or None if there is nothing to do. Raises RefusedError.
Decide: TypeAlias = Callable[[CommandContext], Entry | None]

ROWS_BETWEEN_YIELDS: Final = 50
# On requests, claims, blocks or the site's settings, where a change would not show as a conflict.
_DEPEND_ON_MORE_THAN_THE_LOG: Final = (
    commands.SeatCommand | commands.ListCommand | commands.StartCommand | commands.RematchCommand
)


class Database(Protocol):
    """Runs database work on a thread that may block."""

    async def read(self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result: ...
    async def write(self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result: ...
    async def append(self, change: Change) -> Receipt | None: ...


class LoadedTable:
    """Make one call at a time. Memory advances only after a commit, and may lag behind the log."""

    def __init__(self, identity: TableIdentity, database: Database, clock: Clock) -> None:
        self.identity, self.database, self.clock = identity, database, clock
        self.state = TableState()
        self.owners = SeatOwners()
        self.activity = Activity()
        self.present: Container[int | None] = ()  # the users known to have the table open
        self._applied = AppliedKeys()
        self._unread_keys_until = 0  # the version of the checkpoint that it was loaded from

    def context(self, user_id: int | None) -> CommandContext:
        now, secret = self.clock.now(), self.identity.secret
        return CommandContext(
            self.state, self.owners, user_id, secret, self.activity, self.present, now
        )

    async def change(self, decide: Decide, user_id: int | None = None) -> Entry | None:
        """Commit what `decide` returns, asking it again whenever the table has moved on."""

        def propose() -> Change | None:
            entry = decide(context := self.context(user_id))
            return self._change_of(context, entry) if entry else None

        return await self._commit_proposal(propose)

    async def submit(self, user_id: int | None, command: ChangeCommand) -> Entry | None:
        """Apply a user's command, unless it has been already. Raises RefusedError."""
        key = command_key(user_id, command.id)

        def propose() -> Change | None:
            context = self.context(user_id)
            entry = None if key in self._applied else decide(context, command)
            if entry is None:
                return None
            return _with_new_owner(self._change_of(context, entry, key), context, command)

        if isinstance(command, _DEPEND_ON_MORE_THAN_THE_LOG):
            await self.catch_up()
        await self._read_earlier_keys()
        return await self._commit_proposal(propose)

    async def catch_up(self) -> None:
        """Read whatever has been written since the version in memory."""
        version, owners = self.state.version, self.owners
        missed = await self.database.read(load_table.since, self.identity.id, version)
        if (revision := missed.owners.revision) != self.activity.revision:
            self.activity = await self.database.read(
                load_table.activity, self.identity.id, revision
            )
        self.owners = missed.owners
        if missed.start:
            self.state, self._unread_keys_until = missed.start, missed.start.version
        for row in missed.rows:
            self.apply(row)
            # Before the deal only the last row is shown: `owners` fits no earlier seating.
            if self.state.match or row is missed.rows[-1]:
                await self.on_row_read(row.entry)
            if row.version % ROWS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)  # so that a long round does not hold up the other tables
        await self.on_caught_up(version, owners)

    def apply(self, row: Row) -> None:
        """Advance by a row that is known to be committed."""
        self.state = advance(self.state, row)
        self._applied.add(row.command)

    async def on_row_read(self, entry: Entry) -> None:
        """For subclasses: a row that was written elsewhere has been applied."""

    async def on_caught_up(self, earlier_version: int, earlier_owners: SeatOwners) -> None:
        """For subclasses: `catch_up` has finished."""

    def on_committed(self, change: Change) -> None:
        """For subclasses: this object has committed a change."""

    def announce(self, topics: list[str]) -> None:
        """Tells open pages of a change."""
        news.announce(*topics)

    def _change_of(self, context: CommandContext, entry: Entry, key: str = "") -> Change:
        row = Row(self.state.version + 1, entry, key, context.now)
        return Change(self.identity.id, row, self.state, advance(self.state, row), context.user_id)

    async def _commit_proposal(self, propose: Callable[[], Change | None]) -> Entry | None:
        """A refusal, or nothing to do, is final only once the log has been read again."""
        is_fresh = False
        while True:
            try:
                change = propose()
            except RefusedError:
                if is_fresh:
                    raise
                change = None
            if change is None and is_fresh:
                return None
            if change and await self._commit(change):
                return change.row.entry
            await self.catch_up()
            is_fresh = True

    async def _commit(self, change: Change) -> bool:
        try:
            receipt = await self.database.append(change)
        except IntegrityError:
            await self.catch_up()  # raises TableGoneError, if that is why
            raise
        if receipt is None:
            return False
        earlier_owners = self.owners
        self.state, self.owners = change.state, receipt.owners or self.owners
        self._applied.add(change.row.command)
        self.on_committed(change)
        self.announce(topics_of(change, earlier_owners, self.owners))
        return True

    async def _read_earlier_keys(self) -> None:
        """Read, once, the keys of the commands from before the checkpoint."""
        if last := self._unread_keys_until:
            for key in await self.database.read(log.command_keys, self.identity.id, last):
                self._applied.add(key)
            self._unread_keys_until = 0


def _with_new_owner(change: Change, context: CommandContext, command: ChangeCommand) -> Change:
    """Adds who gets the seat and under what name, which the log itself never records."""
    match command:
        case commands.AdmitCommand(request=request_id):
            request = context.request_to_answer(request_id)
            vouched = context.seat_asked_for(request) not in context.seats
            return replace(change, user_id=request.user_id, name=request.name, vouched=vouched)
        case (
            commands.SitCommand(name=name, face=face) | commands.ShareCommand(name=name, face=face)
        ):
            return replace(
                change,
                name="" if name is None else clean_name(name),
                face="" if face is None else clean_face(face),
                shares_device=isinstance(command, commands.ShareCommand),
            )
    return change
