"""What a club's members do on its page: start a game, invite someone, chat, and be seen there."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common import limits, news
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.names import clean_chat
from game.common.outages import if_possible
from game.features.clubs import membership
from game.features.notifications.queue import queue
from game.models import Block, Club, ClubChatLine, Notice, OutboxMessage, Seat, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.services.presence import users_at
from game.store.outbox import Consumer
from game.table.command_keys import command_key
from game.table.entries import SeatKind

SEEN_EVERY: Final = timedelta(minutes=10)
SAME_GAME_WITHIN: Final = timedelta(minutes=10)
DAYS_IF_NOT_USUAL: Final = 3


@transaction.atomic
def new_game(club: Club, user: User, address: str | None, is_slow: bool) -> Table:
    """By the club's usual rules. A second tap gets the same table, and tells nobody again."""
    club = membership.lock(club)
    membership.check_member(club, user.pk)
    return _own_table(club, user, address, is_slow, club.tables.filter(invitations=None))


@transaction.atomic
def invite(club: Club, user: User, address: str | None, member_id: int) -> Table:
    """Only those who are invited are told. Inviting another brings them to the same table."""
    club = membership.lock(club)
    membership.check_member(club, user.pk)
    member = club.members.filter(pk=member_id).exclude(user=user).first()
    active = User.lock_active([user.pk, member.user_id]) if member else {}
    if not member or member.user_id not in active.keys() - Block.apart_from(user.pk):
        raise RefusedError("not_found", msg("They can’t be invited."))
    free_seats = Seat.objects.filter(table=OuterRef("pk"), is_person=False, kind="human")
    with_room = club.tables.exclude(invitations=None).filter(Exists(free_seats))
    table = _own_table(club, user, address, bool(club.usual_settings.days), with_room)
    if table.invitations.get_or_create(user=member.user)[1]:
        news.announce(news.club_games(club.pk))
        _tell(table, Notice.Kind.ASKED, [member.user_id], timezone.now())
    return table


def still_to_come(table: Table) -> list[str]:
    """The names of the members who were invited, and have no seat yet."""
    if table.is_dealt or not table.club:
        return []
    seated = table.seats.exclude(user=None).values("user")
    members = table.invitations.filter(user__in=table.club.members.values("user"))
    invited = members.exclude(user__in=seated).select_related("user").order_by("pk")
    return [table.club.name_of(each.user) for each in invited]


def _own_table(
    club: Club, user: User, address: str | None, is_slow: bool, reusable: QuerySet[Table]
) -> Table:
    usual = club.usual_settings
    days = (usual.days or DAYS_IF_NOT_USUAL) if is_slow else None
    settings = replace(usual, days=days, clock=None if is_slow else usual.clock)
    waiting = reusable.filter(dealt_at=None, finished_at=None, previous=None)
    recent = waiting.filter(created_at__gt=timezone.now() - SAME_GAME_WITHIN)
    for own in recent.filter(seats__number=0, seats__user=user):
        if BlockingTable(own).state.settings == settings:
            return own
    kinds: list[SeatKind] = ["human"] * settings.rules.most_players
    return create_table([user.pk], address, kinds, settings, "club", club=club)


def tell_the_club(message: OutboxMessage, clock: Clock) -> None:
    """Of a game that is for everyone. Of any other, this tells those who were dealt in."""
    table = message.table
    if invited := set(table.invitations.values_list("user", flat=True)):
        seated = invited.intersection(table.seats.values_list("user", flat=True))
        _tell(table, Notice.Kind.SEATED, seated, clock.now())
    elif table.club:
        _tell(table, Notice.Kind.INVITED, table.club.member_ids, clock.now())


def _tell(table: Table, kind: Notice.Kind, user_ids: Collection[int], now: datetime) -> None:
    """Not those who have the table or the club's page open, where they see the game appear."""
    notice = Notice(table=table, kind=kind, version=1, by_seat=0, created_at=now)
    looking = users_at(table.pk) | (users_at(room_of(table.club)) if table.club else set())
    for user_id in set(user_ids) - looking:
        queue(user_id, notice)


def say(club: Club, user: User, text: str, key: str) -> None:
    """`key` is the browser's name for this message, so that sending it twice says it once."""
    membership.check_member(club, user.pk)
    line = ClubChatLine(club=club, user=user, text=clean_chat(text), created_at=timezone.now())
    line.command = command_key(user.pk, f"{key} {line.text}")
    limits.CHAT.spend(str(user.pk))
    ClubChatLine.objects.bulk_create([line], ignore_conflicts=True)
    news.announce(news.club_chat(club.pk))


def lines_of(club: Club) -> QuerySet[ClubChatLine]:
    return club.chat.select_related("user").order_by("-pk")


def note_read(club: Club, user_ids: Collection[int], last_line: int) -> None:
    now, looking = timezone.now(), club.memberships.filter(user__in=user_ids, removed=False)
    is_behind = Q(read_line__lt=last_line) | Q(seen_at=None) | Q(seen_at__lt=now - SEEN_EVERY)
    if behind := list(looking.filter(is_behind).values_list("user", flat=True)):
        with if_possible():
            club.memberships.filter(user__in=behind).update(seen_at=now, read_line=last_line)
            news.announce(*map(news.seen_by, behind))


def room_of(club: Club) -> str:
    """Those who are looking at its page are present there."""
    return f"club {club.pk}"


CONSUMERS: Final = {"tell_the_club": Consumer("table_opened", tell_the_club, kind="club")}
