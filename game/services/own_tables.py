"""Queries for the tables where a user has a seat or is invited, and which of them need the user."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.common import sql
from game.models import LogRow, Seat, Table

STALE_AFTER: Final = timedelta(hours=3)
# For how long a finished game is listed because of what was said after its end.
LATE_CHAT_LASTS: Final = timedelta(days=7)


class OwnTable(NamedTuple):
    id: int
    is_finished: bool
    turn: int | None
    last_played: datetime
    deadline: datetime | None
    your_turn: bool
    keeps_others_waiting: bool  # which a game against the computer with no deadline does not
    unread: int  # lines of chat


# In plain SQL, since the ORM took a third of the home page's time to build it.
_CURRENT: Final = """
    SELECT t.id, t.finished_at IS NOT NULL, last.turn, last.created_at, t.deadline,
        EXISTS (SELECT 1 FROM game_seat s WHERE s.table_id = t.id AND s.number = last.turn
            AND s.user_id = %s AND s.kind = 'human' AND NOT s."left"),
        t.days IS NOT NULL OR EXISTS (SELECT 1 FROM game_seat s WHERE s.table_id = t.id
            AND s.user_id <> %s AND NOT s."left"),
        (SELECT COUNT(*) FROM game_chatline c WHERE c.table_id = t.id AND c.nudged IS NULL
            AND c.user_id <> %s AND c.id > (SELECT MIN(s.read_line) FROM game_seat s
                WHERE s.table_id = t.id AND s.user_id = %s)
            AND c.user_id NOT IN (SELECT author FROM game_mute WHERE user_id = %s))
    FROM game_table t
    JOIN game_logrow last ON last.table_id = t.id
        AND last.version = (SELECT MAX(version) FROM game_logrow WHERE table_id = t.id)
    WHERE t.id IN (
        SELECT s.table_id FROM game_seat s JOIN game_table u ON u.id = s.table_id
            WHERE s.user_id = %s AND NOT s."left" AND (s.result_unseen OR u.finished_at IS NULL)
        UNION SELECT s.table_id FROM game_formerowner f JOIN game_seat s ON s.id = f.seat_id
            JOIN game_table u ON u.id = s.table_id WHERE f.user_id = %s AND u.finished_at IS NULL
        UNION SELECT s.table_id FROM game_seat s JOIN game_table u ON u.id = s.table_id
            WHERE s.user_id = %s AND NOT s."left" AND u.finished_at IS NOT NULL
                AND EXISTS (SELECT 1 FROM game_chatline c WHERE c.table_id = u.id
                    AND c.id > s.read_line AND c.user_id <> s.user_id AND c.nudged IS NULL
                    AND c.user_id NOT IN (SELECT author FROM game_mute WHERE user_id = s.user_id)
                    AND c.created_at > u.finished_at AND c.created_at > %s)
                AND NOT EXISTS (SELECT 1 FROM game_table rematch WHERE rematch.previous_id = u.id))
"""


def current(user_id: int) -> list[OwnTable]:
    """Those that are unfinished or whose result the user has not seen, the last played first.

    They include any where the user can take back a seat that went to another browser, and any
    with unread chat from after its end, unless that chat has gone on to a rematch.
    """
    rows = sql.select(_CURRENT, *[user_id] * 8, timezone.now() - LATE_CHAT_LASTS)
    found = [
        OwnTable(
            pk, over, turn, sql.as_utc(at), due and sql.as_utc(due), bool(own and not over), *more
        )
        for pk, over, turn, at, due, own, *more in rows
    ]
    return sorted(found, key=lambda table: table.last_played, reverse=True)


def waiting_for(tables: list[OwnTable]) -> list[OwnTable]:
    """Those where others wait for the user's turn, the soonest deadline first."""
    urgent = (table for table in tables if table.your_turn and table.keeps_others_waiting)
    return sorted(urgent, key=lambda table: (table.deadline is None, table.deadline, -table.id))


def open_in_clubs(club_ids: Collection[int]) -> QuerySet[Table]:
    """Less those that everyone has left, and live ones that nobody has touched for hours."""
    since = timezone.now() - STALE_AFTER
    lately = LogRow.objects.filter(table=OuterRef("pk"), created_at__gt=since)
    seated = Seat.objects.filter(table=OuterRef("pk"), left=False, user__isnull=False)
    is_alive = Q(days__isnull=False) | Exists(lately)
    unfinished = Table.objects.filter(club__in=club_ids, finished_at=None)
    return unfinished.filter(is_alive, Exists(seated)).exclude(kind="tournament")
