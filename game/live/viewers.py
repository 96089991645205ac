"""The sockets that this process has at one table, and sending each its frames."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Final, Protocol

from msgspec.structs import replace

from game.common.clock import Clock
from game.live.may_cache import MayCache
from game.live.presence import LINGER_SECONDS, Presence
from game.protocol.chat_and_presence_frames import chat_frame, company_frame
from game.protocol.frames import ChatFrame, CompanyFrame, Frame
from game.protocol.state_frames import for_viewer, public_frame
from game.services.loaded_table import LoadedTable
from game.table.clocks import Period
from game.table.context import STALLED_AFTER, CommandContext
from game.table.entries import LONG_AGO, Entry
from game.table.seat_owners import SeatOwners
from game.table.state import TableState

# The least time on the clock for a player who comes back to a table that was at rest.
GRACE: Final = timedelta(seconds=10)
_NO_CHAT: Final = ChatFrame(None, (), earlier=False)


class Viewer(Protocol):
    user_id: int | None
    address: str
    closed_on_purpose: bool

    @property
    def sees_all_hands(self) -> bool: ...
    async def deliver(self, frame: Frame) -> None: ...
    async def evict(self) -> None: ...


@dataclass(slots=True)
class _Visit:
    """When a viewer came, and the last frames of each kind that it was sent."""

    began: datetime
    company: CompanyFrame | None = None
    chat: ChatFrame = _NO_CHAT


class Viewers:
    def __init__(self, table_id: int, presence: Presence, clock: Clock) -> None:
        self._table_id, self._presence, self._clock = table_id, presence, clock
        self._visits: dict[Viewer, _Visit] = {}
        # The last "company" frames that were built, by user. None has the one for spectators.
        self._company: dict[int | None, CompanyFrame] = {}
        self._chat = _NO_CHAT
        self._may = MayCache()
        self.away_since: dict[int | None, datetime] = {}  # by user, as far as this process knows

    def __iter__(self) -> Iterator[Viewer]:
        return iter(list(self._visits))

    def __len__(self) -> int:
        return len(self._visits)

    @property
    def present(self) -> Container[int | None]:
        return self._presence.at(self._table_id)

    def enforced_deadline(self, state: TableState, owners: SeatOwners) -> datetime | None:
        """A live clock runs only while a player has the table open here. Spectators do not count.

        A slow game's deadline is left to `jobs/table_turns.py`.
        """
        grace = self.grace(state, owners)
        return grace and state.deadline and max(state.deadline, grace.ended)

    def grace(self, state: TableState, owners: SeatOwners) -> Period | None:
        """From when the first player came. After an outage it is a whole turn, as others may be
        slower to come back."""
        clock = None if state.settings.days else state.deadline and state.settings.clock
        stays = (v.began for viewer, v in self._visits.items() if owners.seats_of(viewer.user_id))
        if not clock or not (since := min(stays, default=None)):
            return None
        if since <= state.clock_began or since > self._clock.now():
            return Period(LONG_AGO, LONG_AGO)
        return Period(since, since + (timedelta(seconds=clock) if state.extended_at else GRACE))

    def add(self, viewer: Viewer) -> None:
        self._visits[viewer] = _Visit(self._clock.now())
        if viewer.user_id:
            self._presence.count(self._table_id, viewer.user_id, +1)

    def remove(self, viewer: Viewer, at_once: bool = False) -> None:
        if self._visits.pop(viewer, None) and viewer.user_id:
            uncount = partial(self._presence.count, self._table_id, viewer.user_id, -1)
            self._clock.call_later(0 if at_once else LINGER_SECONDS, uncount)

    async def send_state(
        self,
        table: LoadedTable,
        viewers: list[Viewer],
        cause: Entry | None = None,
        reply_to: str | None = None,
        with_history: bool = False,
    ) -> None:
        """`cause` is the entry that was just applied. `reply_to` is for the first viewer."""
        if not viewers:
            return
        state, owners = table.state, table.owners
        public = public_frame(table.identity, state, owners, cause, with_history)
        if public.deadline and (enforced := self.enforced_deadline(state, owners)):
            public = replace(public, deadline=enforced)
        self._may.follow(table, cause)
        for viewer in viewers:
            user, all_hands = viewer.user_id, viewer.sees_all_hands
            frame = for_viewer(public, state, owners, user, reply_to, all_hands)
            await viewer.deliver(replace(frame, may=self._may.of(table, user, frame)))
            reply_to = None

    async def send_activity(self, table: LoadedTable, newcomer: Viewer | None = None) -> None:
        """Send the company and chat frames to each viewer for whom they have changed."""
        present, now = self.present, self._clock.now()
        people = (table.owners.user_ids[seat] for seat in table.state.people)
        away = (user for user in people if user not in present)
        self.away_since = {user: self.away_since.get(user, now) for user in away}
        if not self._visits:
            return
        context = table.context(None)
        chat = chat_frame(table.activity, table.owners, table.state.policy.among_strangers)
        users = (None, *(user for user in _involved(context) if user in present))
        company = {user: company_frame(replace(context, user_id=user)) for user in users}
        is_news = (company, chat) != (self._company, self._chat)
        self._company, self._chat = company, chat
        if is_news:
            self._may.note_presence()
        for viewer in self if is_news else filter(None, [newcomer]):
            await self._update(viewer, company.get(viewer.user_id, company[None]), chat)

    @property
    def shows_someone_overdue(self) -> bool:
        sent = self._company.get(None)
        return bool(sent and sent.overdue)

    def activity_frames_expired(self, table: LoadedTable, now: datetime) -> bool:
        """Whether time alone may have changed the company frame since it was sent."""
        sent = self._company.get(None)
        if sent is None or not self._visits:
            return False
        # This runs for every table every few seconds, so it first rules out the usual case.
        may_be_overdue = self.away_since or abs(now - table.state.progress_time) >= STALLED_AFTER
        overdue = table.context(None).overdue if may_be_overdue else ()
        just_nudged = sent.just_nudged and table.context(None).just_nudged
        return sent.inspected or (sent.overdue, sent.just_nudged) != (overdue, just_nudged)

    async def _update(self, viewer: Viewer, company: CompanyFrame, chat: ChatFrame) -> None:
        if visit := self._visits.get(viewer):
            is_new = visit.company is None
            if company != visit.company:
                visit.company = company
                await viewer.deliver(company)
            if chat != visit.chat:
                visit.chat = chat
                await viewer.deliver(replace(chat, earlier=is_new))


def _involved(context: CommandContext) -> set[int | None]:
    """The users whose company frame can differ from a spectator's."""
    owners = context.owners
    askers = (request.user_id for request in context.activity.requests)
    seated = (*owners.user_ids, *owners.next_user_ids, *(u for _, u in owners.former_owners))
    return {*seated, *askers, *(owners.club_members if owners.club_call_link else ())}
