"""A table that this process serves. People, computers and clocks change it by the same path."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Final

from django.db import IntegrityError
from django.utils import timezone
from msgspec.structs import replace

from game.computer import hints
from game.computer.expert import player as expert
from game.engine.actions import Action
from game.live import asides, autopilot, bookkeeping, commands, reading, thinking
from game.live.audience import Audience, Viewer
from game.live.change import Change
from game.live.commands import AsideCommand, ChangeCommand, HintCommand, RematchCommand
from game.live.company import chat_frame
from game.live.database import Database
from game.live.entries import Dealt, Entry, Row
from game.live.extras import Asides, Extras, Identity
from game.live.folding import advance
from game.live.frames import HintFrame, for_viewer, public_frame
from game.live.judging import plays
from game.live.news import Headline, News
from game.live.proposing import by_command, by_itself, check_may_rematch
from game.live.reading import TableGoneError
from game.live.roster import Roster
from game.live.scene import Scene
from game.live.state import TableState
from game.live.tasks import spawn
from game.outages import is_outage
from game.refusals import RefusedError

logger = logging.getLogger(__name__)

# How long to leave a computer's play to the process that wrote the last row.
STEP_IN_SECONDS: Final = 3.0
IDLE_SECONDS: Final = 30.0
# For players to come back in, after a restart or at a table that nobody had open.
GRACE: Final = timedelta(seconds=10)
# The tables where only computers are left take turns to make one play in this time, between them.
UNATTENDED_SECONDS: Final = 0.01
_UNATTENDED: Final = asyncio.Lock()
ROWS_BETWEEN_YIELDS: Final = 50


class LiveTable:
    def __init__(self, identity: Identity, database: Database, news: News, roster: Roster) -> None:
        self.identity = identity
        self.state = TableState()
        self.audience = Audience(identity.id, roster)
        self._extras = Extras()
        self._asides = Asides()
        self._applied = commands.Keys()
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._last_visit = time.monotonic()
        self._database = database
        self._news = news

    @property
    def is_idle(self) -> bool:
        in_use = self.audience or self._lock.locked() or self._goes_on_by_itself
        return not in_use and time.monotonic() - self._last_visit > IDLE_SECONDS

    @property
    def asides_are_out_of_date(self) -> bool:
        return not self._lock.locked() and self.audience.is_out_of_date(self._scene(None))

    def is_behind(self, news: Headline) -> bool:
        return news.version > self.state.version or news.revision > self._asides.revision

    async def join(self, viewer: Viewer) -> None:
        async with self._lock:
            await self._catch_up()
            self.audience.add(viewer)
            await self._show([viewer], with_history=True)
            await self._tell_asides()
            if self.state.deadline or not (self._timer or self.state.people_playing):
                self._set_timer()

    def leave(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self._last_visit = time.monotonic()

    async def hear(self, news: Headline) -> None:
        """Catch up with what another process has written."""
        async with self._lock:
            if news.play and news.version == self.state.version + 1:
                await self._apply(news.play)
                self._set_timer(STEP_IN_SECONDS)
            if self.is_behind(news):
                await self._catch_up()

    async def refresh(self) -> None:
        """Catch up with what this process has written some other way, and pass the news on."""
        async with self._lock:
            await self._catch_up(step_in_after=0)
            self._news.publish(self._headline())

    async def tell_asides(self) -> None:
        async with self._lock:
            await self._tell_asides()

    async def submit(self, viewer: Viewer, command: ChangeCommand) -> None:
        """Apply a command and answer it with a state, or raise RefusedError."""

        def propose() -> Change | None:
            if commands.key(viewer.user_id, command.id) in self._applied:
                return None
            return by_command(self.identity.id, self._scene(viewer.user_id), command)

        async with self._lock:
            if isinstance(command, RematchCommand):
                await self._database.read(check_may_rematch, self._scene(viewer.user_id))
            if isinstance(command, commands.AdmitCommand | commands.ReclaimCommand):
                # The request or the claim may be gone, which the log would not show as a conflict.
                await self._catch_up()
            entry = await self._change(propose)
            await self._show(
                [viewer, *(v for v in self.audience if entry and v is not viewer)],
                entry,
                command.id,
            )

    async def aside(self, viewer: Viewer, command: AsideCommand) -> None:
        async with self._lock:
            await self._catch_up()
            scene = self._scene(viewer.user_id)
            await self._database.write(asides.record, self.identity.id, scene, command)
            await self._catch_up()
            self._news.publish(self._headline())
            await self._show([viewer], reply_to=command.id)

    async def hint(self, viewer: Viewer, command: HintCommand) -> None:
        async with self._lock:
            await self._catch_up()
            seen = plays.view_for_a_hint(self._scene(viewer.user_id))
            if not self._extras.assisted:
                await self._database.write(bookkeeping.mark_assisted, self.identity.id, self.state)
                self._extras = replace(self._extras, assisted=True)
        await viewer.deliver(HintFrame(command.id, *await thinking.TURNS.run(hints.hint, seen)))

    async def _change(self, propose: Callable[[], Change | None]) -> Entry | None:
        """Commit what is proposed. Memory may lag the log, so only a fresh "no" is final."""
        fresh = False
        while True:
            try:
                change = propose()
            except RefusedError:
                if fresh:
                    raise
                change = None
            if change is None and fresh:
                return None
            if change and await self._commit(change):
                return change.row.entry
            await self._catch_up()
            fresh = True

    async def _commit(self, change: Change) -> bool:
        try:
            receipt = await self._database.append(change)
        except IntegrityError:
            await self._catch_up()  # raises TableGoneError, if that is why
            raise
        if receipt is None:
            return False
        self.state = change.state
        self._applied.add(change.row.command)
        if receipt.extras:
            self._extras = receipt.extras
            spawn(self._follow_seats())
            logger.info(
                "Table %s, version %s: %s",
                self.identity.id,
                self.state.version,
                type(change.row.entry).__name__,
            )
        self._news.publish(self._headline(change.row if change.is_ordinary_play else None))
        self._set_timer()
        return True

    async def _follow_seats(self) -> None:
        """Presence, chat and requests all go by seat, and the seats may have changed."""
        await self.hear(self._headline())
        await self.tell_asides()

    async def _catch_up(self, step_in_after: float = STEP_IN_SECONDS) -> None:
        loading = self.state.version == 0
        rows, extras = await self._database.read(
            reading.since, self.identity.id, self.state.version
        )
        if extras.revision != self._asides.revision:
            self._asides = await self._database.read(
                reading.asides, self.identity.id, extras.revision
            )
        before, self._extras = self._extras, extras
        shown = attrgetter("names", "owners", "guests", "past_winners")
        reseated = shown(extras) != shown(before)
        for row in rows:
            # The extras belong to the last row, and before the deal seats move and are dropped.
            await self._apply(
                row, bool(self.state.match) or isinstance(row.entry, Dealt) or row is rows[-1]
            )
            if row.version % ROWS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)  # so that a long log does not hold up the other tables
        if rows:
            self._set_timer(0 if loading else step_in_after)
        elif reseated:
            await self._broadcast(None)
        await self._tell_asides()

    async def _apply(self, row: Row, tell: bool = True) -> None:
        self.state = advance(self.state, row)
        self._applied.add(row.command)
        if tell:
            await self._broadcast(row.entry)

    def _headline(self, play: Row | None = None) -> Headline:
        return Headline(self.identity.id, self.state.version, self._extras.revision, play)

    def _set_timer(self, extra_seconds: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        now = timezone.now()
        if self._goes_on_by_itself:
            self._wake_in(autopilot.pause_seconds(self.state, now) + extra_seconds)
        elif runs_out := self._clock_runs_out():
            self._wake_in((runs_out - now).total_seconds())

    def _wake_in(self, seconds: float, has_failed: bool = False) -> None:
        def wake() -> None:
            self._timer = None
            spawn(self._play_by_itself(self.state.game_version, has_failed))

        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(seconds, wake)

    @property
    def _goes_on_by_itself(self) -> bool:
        """Computers stop when no person is playing or watching."""
        return autopilot.is_due(self.state) and bool(self.state.people_playing or self.audience)

    def _clock_runs_out(self) -> datetime | None:
        """A table that none of its players has open rests."""
        deadline = self.state.deadline
        since = deadline and self.audience.seated_since(self._extras)
        if not deadline or not since:
            return None
        return max(deadline, since + GRACE) if since > self.state.clock_began else deadline

    async def _play_by_itself(self, game_version: int, has_failed: bool) -> None:
        try:
            # Before the lock is taken, so that this table's own players do not wait either.
            chosen = autopilot.safe_action(self.state) if has_failed else await self._think()
            async with self._lock:
                await self._make_own_change(game_version, chosen)
        except TableGoneError:
            return
        except Exception as error:
            is_bug = not is_outage(error)
            if is_bug and not has_failed:
                logger.exception("A computer's turn at table %s failed.", self.identity.id)
            if self.state.game_version == game_version and (
                self._goes_on_by_itself or self.audience
            ):
                self._wake_in(0 if is_bug and not has_failed else STEP_IN_SECONDS, is_bug)

    async def _think(self) -> Action | None:
        seen = autopilot.view_to_ponder(self.state)
        if not self.state.people_playing:
            async with _UNATTENDED:
                await asyncio.sleep(UNATTENDED_SECONDS)
        return await thinking.TURNS.run(expert.choose, seen) if seen else None

    async def _make_own_change(self, game_version: int, chosen: Action | None) -> None:
        def propose() -> Change | None:
            if self.state.game_version != game_version:
                return None
            return by_itself(self.identity.id, self._scene(None), self._clock_runs_out(), chosen)

        if entry := await self._change(propose):
            await self._broadcast(entry)
        elif self.state.game_version == game_version:
            self._set_timer()

    def _scene(self, user_id: int | None) -> Scene:
        return Scene(
            self.state,
            self._extras,
            user_id,
            self.identity.secret,
            self._asides,
            self.audience.present,
            timezone.now(),
            self.audience.away_since,
        )

    async def _tell_asides(self) -> None:
        self.audience.note_absences(self._extras.owners)
        await self.audience.tell_asides(self._scene, chat_frame(self._asides, self._extras))

    async def _broadcast(self, cause: Entry | None) -> None:
        if self.audience:
            await self._show(list(self.audience), cause)

    async def _show(
        self,
        viewers: list[Viewer],
        cause: Entry | None = None,
        reply_to: str | None = None,
        with_history: bool = False,
    ) -> None:
        """`reply_to` is for the first of the viewers."""
        state, extras = self.state, self._extras
        public = public_frame(self.identity, state, extras, cause, with_history)
        for viewer in viewers:
            frame = for_viewer(
                public, state, extras, viewer.user_id, reply_to, viewer.sees_all_hands
            )
            await viewer.deliver(frame)
            reply_to = None
