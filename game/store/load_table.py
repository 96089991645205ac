"""Reads what a process needs to hold a table in memory."""

from collections.abc import Collection
from typing import Final, NamedTuple

import msgspec
from django.db import Error as DatabaseError

from game.common import sql
from game.common.messages import msg
from game.models import (
    Block,
    ChatLine,
    Departure,
    FormerOwner,
    Inspection,
    Outcome,
    PastWinner,
    SeatRequest,
    Table,
    face_of,
    seat_labels,
)
from game.store import checkpoints, log
from game.table.chat_and_requests import Activity, Line, Request
from game.table.entries import LONG_AGO, Kind, Row
from game.table.outcomes import Verdict
from game.table.policy import POLICIES
from game.table.seat_owners import SeatOwners, TallyLine
from game.table.state import TableState
from game.table.table_identity import TableIdentity

MOST_LINES_SHOWN: Final = 50

_HEAD: Final = "(SELECT MAX(version) FROM game_logrow WHERE table_id = t.id)"
_SEATS: Final = f"""
    SELECT s.id, s.number, s.kind, s.user_id, s.next_user_id, s."left", s.name, s.face,
        s.shares_device, s.won, s.wins, u.is_guest, u.is_bot,
        t.kind, t.status, t.club_id, t.previous_id IS NOT NULL,
        (SELECT lobby FROM game_sitesettings), (SELECT registered_only FROM game_sitesettings),
        EXISTS (SELECT 1 FROM game_outcome WHERE table_id = t.id),
        {_HEAD},
        (SELECT assisted FROM game_round WHERE table_id = t.id ORDER BY number DESC LIMIT 1),
        (SELECT code FROM game_table WHERE previous_id = t.id),
        EXISTS (SELECT 1 FROM game_formerowner WHERE seat_id = s.id),
        EXISTS (SELECT 1 FROM game_pastwinner WHERE table_id = t.id),
        EXISTS (SELECT 1 FROM game_seat p WHERE p.table_id = t.previous_id
            AND p.user_id = s.user_id AND p.kind <> 'human' AND NOT p."left"),
        EXISTS (SELECT 1 FROM game_pushsubscription WHERE user_id = s.user_id)
            OR t.days IS NOT NULL AND EXISTS (SELECT 1 FROM game_emailsubscription
                WHERE user_id = s.user_id AND confirmed),
        t.call_link, (SELECT call_link FROM game_club WHERE id = t.club_id),
        t.games, t.revision
    FROM game_table t
    JOIN game_seat s ON s.table_id = t.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE t.id = %s
    ORDER BY s.number
"""


class _SeatRow(NamedTuple):
    id: int
    number: int
    kind: str
    user_id: int | None
    next_user_id: int | None
    left: bool
    name: str
    face: str
    shares_device: bool
    won: bool
    wins: int
    is_guest: bool | None
    is_bot: bool | None
    table_kind: Kind
    status: str
    club_id: int | None
    is_rematch: bool
    lobby: bool | None
    registered_only: bool | None
    has_outcomes: bool
    head: int
    assisted: bool | None
    next_table: str | None
    has_former_owners: bool
    has_past_winners: bool
    missed_last_game: bool
    is_reachable: bool
    call_link: str
    club_call_link: str | None
    games: int
    revision: int

    @property
    def owner(self) -> int | None:
        return None if self.left else self.user_id


class TableGoneError(DatabaseError):
    """The table no longer exists: housekeeping deleted it, or a backup was restored over it."""


def identity(code: str) -> TableIdentity | None:
    query = "SELECT id, code, secret, daily IS NOT NULL FROM game_table WHERE code = %s"
    found = sql.select(query, code)
    return TableIdentity(*found[0]) if found else None


class Missed(NamedTuple):
    start: TableState | None  # a checkpoint, for a table that is being loaded
    rows: list[Row]
    owners: SeatOwners  # as of the last row


def since(table_id: int, version: int) -> Missed:
    """What has been written after `version`. From version 0, it skips to the current round."""
    head, latest = owners(table_id)
    if head <= version:
        return Missed(None, [], latest)
    start = None if version else checkpoints.latest(table_id, by_version=head)
    return Missed(
        start, log.rows(table_id, (start.version if start else version) + 1, head), latest
    )


def owners(table_id: int) -> tuple[int, SeatOwners]:
    """The log's last version, and the seats' owners as of it. One query, so that they agree."""
    seats = [_SeatRow(*row) for row in sql.select(_SEATS, table_id)]
    if not seats:
        raise TableGoneError
    outcomes = list(Outcome.objects.filter(table=table_id)) if seats[0].has_outcomes else []
    members, removed = members_and_removed(seats[0].club_id)
    return seats[0].head, SeatOwners(
        user_ids=tuple(seat.owner for seat in seats),
        names=tuple(seat_labels(seats)),
        faces=tuple(map(face_of, seats)),
        assisted=bool(seats[0].assisted),
        next_table=seats[0].next_table,
        guests=tuple(seat.number for seat in seats if seat.owner and seat.is_guest),
        bots=tuple(seat.number for seat in seats if seat.owner and seat.is_bot),
        player_ids=tuple(seat.user_id for seat in seats),
        leavers=tuple(each.user_id for each in outcomes if each.user_id and each.ending == "left"),
        barred=tuple(removed | _kept_apart(table_id, seats)),
        club_id=seats[0].club_id,
        club_members=members,
        call_link=seats[0].call_link,
        club_call_link=seats[0].club_call_link or "",
        is_rematch=bool(seats[0].is_rematch),
        lobby_is_open=seats[0].lobby is None or bool(seats[0].lobby),
        registered_only=bool(seats[0].registered_only),
        verdict=_verdict(seats, outcomes),
        outcome_user_ids=tuple(each.user_id for each in outcomes),
        reachable=tuple(seat.number for seat in seats if seat.owner and seat.is_reachable),
        sharers=tuple(seat.number for seat in seats if seat.shares_device),
        missed_last_game=tuple(seat.number for seat in seats if seat.missed_last_game),
        games=seats[0].games,
        wins=tuple(seat.wins for seat in seats),
        past_winners=_past_winners(table_id) if seats[0].has_past_winners else (),
        next_user_ids=tuple(seat.next_user_id for seat in seats),
        former_owners=_former_owners(seats),
        seat_ids=tuple(seat.id for seat in seats),
        revision=seats[0].revision,
    )


def members_and_removed(club_id: int | None) -> tuple[frozenset[int], frozenset[int]]:
    query = "SELECT user_id, removed FROM game_membership WHERE club_id = %s"
    rows = sql.select(query, club_id) if club_id else []
    removed = frozenset(user for user, is_removed in rows if is_removed)
    return frozenset(user for user, _ in rows) - removed, removed


def _kept_apart(table_id: int, seats: list[_SeatRow]) -> set[int]:
    """Between strangers, those who are blocked or block anyone."""
    policy, barred = POLICIES[seats[0].table_kind], set[int]()
    if policy.among_strangers and seats[0].status == Table.Status.WAITING:
        barred |= Block.apart_from(*(seat.user_id for seat in seats if seat.user_id))
        if not policy.can_sit_twice:
            # Sitting down again and again under new names would be a way to type to strangers.
            barred.update(Departure.objects.filter(table=table_id).values_list("user", flat=True))
    return barred


def _verdict(seats: list[_SeatRow], outcomes: list[Outcome]) -> Verdict | None:
    if seats[0].status in (Table.Status.WAITING, Table.Status.PLAYING):
        return None
    stored = {"winners": [seat.number for seat in seats if seat.won], "outcomes": outcomes}
    return msgspec.convert(stored, Verdict, from_attributes=True)


def _past_winners(table_id: int) -> tuple[TallyLine, ...]:
    found = PastWinner.objects.filter(table=table_id)
    return tuple(TallyLine(winner.name or msg("Someone"), winner.wins) for winner in found)


def _former_owners(seats: list[_SeatRow]) -> tuple[tuple[int, int], ...]:
    numbers = {seat.id: seat.number for seat in seats if seat.has_former_owners}
    claims = FormerOwner.objects.filter(seat__in=numbers) if numbers else ()
    return tuple((numbers[claim.seat_id], claim.user_id) for claim in claims)


def activity(table_id: int, revision: int) -> Activity:
    """The table's chat, requests and inspections, as of `revision` or later."""
    lines = ChatLine.shown_at(table_id).order_by("-pk")
    asked = SeatRequest.objects.filter(seat__table=table_id)
    inspected = list(Inspection.objects.filter(table=table_id))
    return Activity(
        revision,
        chat=tuple(
            Line(line.pk, line.user_id, line.name, line.text, line.nudged, line.created_at)
            for line in reversed(lines[:MOST_LINES_SHOWN])
        ),
        requests=tuple(
            Request(r.pk, r.user_id, r.name, r.seat_id, r.asked_at, r.declined, r.lapsed)
            for r in asked.order_by("pk")
        ),
        inspected_until=max((each.until for each in inspected), default=LONG_AGO),
        inspectors=tuple(each.admin_id for each in inspected),
    )


def versions(table_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """Each table's id, version and revision."""
    listed = sql.id_list(table_ids)
    return sql.select(
        f"SELECT t.id, {_HEAD}, t.revision FROM game_table t WHERE t.id IN ({listed})"
    )
