"""A table that sockets have open: it takes their commands in turn, and tells them what changed."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from operator import attrgetter
from typing import Final

from msgspec.structs import replace

from game.common import limits, workers
from game.common.clock import Clock
from game.common.uptime import UPTIME
from game.computer import hints
from game.live.autoplay_timer import STEP_IN_SECONDS, AutoplayTimer, is_due_and_attended
from game.live.presence import LINGER_SECONDS, Presence
from game.live.pubsub import TableUpdate
from game.live.tasks import spawn
from game.live.viewers import Viewer, Viewers
from game.protocol.frames import HintFrame
from game.services import chat_and_requests
from game.services.loaded_table import Database, Decide, LoadedTable
from game.store.change import Change
from game.table.commands import ActivityCommand, ChangeCommand, HintCommand, RematchCommand
from game.table.context import CommandContext
from game.table.decide import plays, seats
from game.table.entries import Dealt, Entry, Row, Swapped
from game.table.seat_owners import SeatOwners
from game.table.table_identity import TableIdentity

logger = logging.getLogger(__name__)

IDLE_AFTER: Final = timedelta(seconds=30)
_SHOWN_IN_THE_STATE: Final = attrgetter(
    "names", "faces", "user_ids", "guests", "past_winners", "club_members"
)


class LiveTable(LoadedTable):
    def __init__(
        self,
        identity: TableIdentity,
        database: Database,
        clock: Clock,
        presence: Presence,
        publish: Callable[[TableUpdate], None],
        announce: Callable[[list[str]], None],
    ) -> None:
        super().__init__(identity, database, clock)
        self.viewers = Viewers(identity.id, presence, clock)
        self._publish, self._announce = publish, announce
        self._timer = AutoplayTimer()
        self._lock = asyncio.Lock()
        self._last_visit = clock.now()

    @property
    def is_idle(self) -> bool:
        in_use = self.viewers or self._lock.locked() or is_due_and_attended(self)
        return not in_use and self.clock.now() - self._last_visit > IDLE_AFTER

    @property
    def activity_frames_expired(self) -> bool:
        return not self._lock.locked() and self.viewers.activity_frames_expired(
            self, self.clock.now()
        )

    def is_behind(self, update: TableUpdate) -> bool:
        return update.version > self.state.version or update.revision > self.activity.revision

    def context(self, user_id: int | None) -> CommandContext:
        known, viewers = super().context(user_id), self.viewers
        since = UPTIME.steady_since(known.now)
        return replace(
            known, present=viewers.present, away_since=viewers.away_since, steady_since=since
        )

    async def join(self, viewer: Viewer) -> None:
        async with self._lock:
            await self.catch_up()
            self.viewers.add(viewer)
            await self.viewers.send_state(self, [viewer], with_history=True)
            await self.viewers.send_activity(self, newcomer=viewer)
            # A player's arrival starts the clock, and anyone's wakes computers that were at rest.
            starts_clock = self.state.deadline and self.owners.seats_of(viewer.user_id)
            if starts_clock or not (self._timer.is_set or self.state.people_playing):
                self._timer.set(self)

    def leave(self, viewer: Viewer) -> None:
        is_searching = self.state.policy.run_by == "lobby" and self.state.phase == "waiting"
        self.viewers.remove(viewer, at_once=is_searching)
        self._last_visit = self.clock.now()
        if is_searching and viewer.closed_on_purpose:
            # Nobody sees or is dealt with them meanwhile, and after a reload they have their seat.
            user_id = viewer.user_id
            self.clock.call_later(LINGER_SECONDS, lambda: spawn(self._stop_searching(user_id)))

    async def _stop_searching(self, user_id: int | None) -> None:
        def unless_back(context: CommandContext) -> Entry | None:
            return None if user_id in context.present else seats.leave_waiting_room(context)

        await self.change_and_broadcast(unless_back, user_id)

    async def play(self, viewer: Viewer, command: ChangeCommand) -> None:
        """Apply a command and answer it with a state, or raise RefusedError."""
        async with self._lock:
            if isinstance(command, RematchCommand):
                limits.TABLES.spend(viewer.address)
            entry = await self.submit(viewer.user_id, command)
            others = [each for each in self.viewers if each is not viewer] if entry else []
            await self.viewers.send_state(self, [viewer, *others], entry, command.id)

    async def record_activity(self, viewer: Viewer, command: ActivityCommand) -> None:
        async with self._lock:
            await self.catch_up()
            context = self.context(viewer.user_id)
            await self.database.write(chat_and_requests.record, self.identity.id, context, command)
            await self.catch_up()
            self._publish(self._update())
            await self.viewers.send_state(self, [viewer], reply_to=command.id)

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        async with self._lock:
            if entry := await self.submit(viewer.user_id, command):
                await self._broadcast(entry)
            seen = plays.view_for_a_hint(self.context(viewer.user_id))
            level = self.state.hint_level(seen.seat or 0)
        advice = await workers.TURNS.run(hints.hint, level, seen)
        await viewer.deliver(HintFrame(command.id, *advice))

    async def change_and_broadcast(
        self, decide: Decide, user_id: int | None = None
    ) -> Entry | None:
        async with self._lock:
            if entry := await self.change(decide, user_id):
                await self._broadcast(entry)
            return entry

    async def receive(self, update: TableUpdate) -> None:
        """Catch up with what another process has written."""
        async with self._lock:
            if update.play and update.version == self.state.version + 1:
                self.apply(update.play)
                await self._broadcast(update.play.entry)
                self._timer.set(self, STEP_IN_SECONDS)
            if self.is_behind(update):
                await self.catch_up()

    async def refresh(self) -> None:
        """Catch up with what this process has written some other way, and tell the others."""
        async with self._lock:
            await self.catch_up()
            self._timer.set(self)
            self._publish(self._update())

    async def send_activity(self) -> None:
        async with self._lock:
            await self.viewers.send_activity(self)

    async def on_row_read(self, entry: Entry) -> None:
        await self._broadcast(entry)

    async def on_caught_up(self, earlier_version: int, earlier_owners: SeatOwners) -> None:
        if self.state.version != earlier_version:
            self._timer.set(self, STEP_IN_SECONDS if earlier_version else 0)
        elif _SHOWN_IN_THE_STATE(self.owners) != _SHOWN_IN_THE_STATE(earlier_owners):
            await self._broadcast(None)
        if (self.state.version, self.owners) != (earlier_version, earlier_owners):
            await self.viewers.send_activity(self)

    def announce(self, topics: list[str]) -> None:
        self._announce(topics)

    def on_committed(self, change: Change) -> None:
        if change.is_ordinary_play:
            self._publish(self._update(change.row))
            if self.viewers.shows_someone_overdue:
                spawn(self.send_activity())
        else:
            kind = type(change.row.entry).__name__
            logger.info("Table %s, version %s: %s", self.identity.id, self.state.version, kind)
            self._publish(self._update())
            spawn(self._follow_seats())
            lost_its_host = change.before.host not in change.state.people_in_control
            if lost_its_host and not isinstance(change.row.entry, Swapped | Dealt):
                spawn(self._find_a_host_who_is_here())
        self._timer.set(self)

    async def _follow_seats(self) -> None:
        """Presence, chat and requests all go by seat, and the seats may have changed."""
        await self.receive(self._update())
        await self.send_activity()

    async def _find_a_host_who_is_here(self) -> None:
        """The log passes the role on by seat, since it can't know who is present."""
        await self.change_and_broadcast(seats.host_who_is_here)

    async def _broadcast(self, cause: Entry | None) -> None:
        await self.viewers.send_state(self, list(self.viewers), cause)

    def _update(self, play: Row | None = None) -> TableUpdate:
        return TableUpdate(self.identity.id, self.state.version, self.owners.revision, play)
