"""The sockets that one process has at one table, and what each has been told."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Final, Protocol

from django.utils import timezone
from msgspec.structs import replace

from game.live.company import ChatFrame, CompanyFrame, company_frame
from game.live.extras import Extras
from game.live.frames import Frame
from game.live.roster import Roster
from game.live.scene import Scene

# Long enough for a reload not to show as an absence.
LINGER_SECONDS: Final = 3.0
SILENCE: Final = ChatFrame(None, (), earlier=False)


class Viewer(Protocol):
    user_id: int | None
    identified_at: datetime

    @property
    def sees_all_hands(self) -> bool: ...
    async def deliver(self, frame: Frame) -> None: ...
    async def evict(self) -> None: ...


@dataclass(slots=True)
class Visit:
    began: datetime
    company: CompanyFrame | None = None
    chat: ChatFrame = SILENCE


class Audience:
    def __init__(self, table_id: int, roster: Roster) -> None:
        self._table_id = table_id
        self._roster = roster
        self._visits: dict[Viewer, Visit] = {}
        self.away_since: dict[int | None, datetime] = {}  # by user, as far as this process knows

    def __iter__(self) -> Iterator[Viewer]:
        return iter(list(self._visits))

    def __len__(self) -> int:
        return len(self._visits)

    @property
    def present(self) -> set[int]:
        return self._roster.at(self._table_id)

    def is_out_of_date(self, scene: Scene) -> bool:
        """Whether time alone has changed what the viewers were last told."""
        told = next((visit.company for visit in self._visits.values()), None)
        return told is not None and (told.inspected or told.overdue != scene.overdue)

    def seated_since(self, extras: Extras) -> datetime | None:
        """When the longest stay of any player here began. Spectators do not count."""
        stays = (v.began for viewer, v in self._visits.items() if extras.seats_of(viewer.user_id))
        return min(stays, default=None)

    def note_absences(self, owners: Iterable[int | None]) -> None:
        """Call it whenever presence or the seats may have changed."""
        present, now = self.present, timezone.now()
        away = (user for user in owners if user not in present)
        self.away_since = {user: self.away_since.get(user, now) for user in away}

    def add(self, viewer: Viewer) -> None:
        self._visits[viewer] = Visit(timezone.now())
        if viewer.user_id:
            self._roster.count(self._table_id, viewer.user_id, +1)

    def remove(self, viewer: Viewer) -> None:
        if self._visits.pop(viewer, None) and viewer.user_id:
            loop = asyncio.get_running_loop()
            loop.call_later(LINGER_SECONDS, self._roster.count, self._table_id, viewer.user_id, -1)

    async def tell_asides(self, scene_for: Callable[[int | None], Scene], chat: ChatFrame) -> None:
        """Send each viewer whatever differs from what it was last sent."""
        for viewer, visit in list(self._visits.items()):
            is_new = visit.company is None
            if (company := company_frame(scene_for(viewer.user_id))) != visit.company:
                visit.company = company
                await viewer.deliver(company)
            if chat != visit.chat:
                visit.chat = chat
                await viewer.deliver(replace(chat, earlier=is_new))
