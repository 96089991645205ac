"""Keeps the computer from sleeping while a live game is being played. Its screen may go dark."""

from contextlib import ExitStack
from datetime import datetime, timedelta
from typing import Final

from game.common.clock import Clock
from game.models import LogRow, Table
from game.services import presence

# A game with no move for this long is only a page that someone has left open.
FORGOTTEN_AFTER: Final = timedelta(minutes=30)
# Time to start a rematch. A computer that nobody has touched may sleep as soon as it is allowed to.
AFTER_A_GAME: Final = timedelta(minutes=5)


class KeepAwake:
    def __init__(self) -> None:
        self._request = ExitStack()
        self._played_at: datetime | None = None  # None while the computer may sleep

    def follow_the_games(self, clock: Clock) -> None:
        """A job. wakepy needs the thread that made a request to be the one that ends it."""
        now = clock.now()
        if _is_being_played(now):
            if self._played_at is None:
                from wakepy import keep  # noqa: PLC0415  # It would slow every command's start.

                # A server or a container has no desktop to ask, and does not sleep.
                self._request.enter_context(keep.running(on_fail="pass"))
            self._played_at = now
        elif self._played_at and abs(now - self._played_at) > AFTER_A_GAME:
            self._played_at = None
            self._request.close()


def _is_being_played(now: datetime) -> bool:
    attended = [table for table, users in presence.who_is_where().items() if users]
    if not attended:
        return False
    live = Table.objects.filter(pk__in=attended, status=Table.Status.PLAYING, days=None)
    with_last_move = live.alias(moved_at=LogRow.latest("created_at", "pk"))
    return with_last_move.filter(moved_at__gt=now - FORGOTTEN_AFTER).exists()
