"""What a club's members do on its page: start a game, chat, and be seen to be there."""

from collections.abc import Collection
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common import limits, news
from game.common.clock import Clock
from game.common.names import clean_chat
from game.common.outages import if_possible
from game.features.clubs import membership
from game.features.notifications.queue import queue
from game.models import Club, ClubChatLine, Notice, OutboxMessage, Table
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
    usual = club.usual_settings
    days = (usual.days or DAYS_IF_NOT_USUAL) if is_slow else None
    settings = replace(usual, days=days, clock=None if is_slow else usual.clock)
    waiting = club.tables.filter(dealt_at=None, finished_at=None, previous=None)
    recent = waiting.filter(created_at__gt=timezone.now() - SAME_GAME_WITHIN)
    for own in recent.filter(seats__number=0, seats__user=user):
        if BlockingTable(own).state.settings == settings:
            return own
    kinds: list[SeatKind] = ["human"] * settings.rules.most_players
    return create_table([user.pk], address, kinds, settings, "club", club=club)


def tell_the_club(message: OutboxMessage, clock: Clock) -> None:
    """Those who have the club's page open see the game appear there."""
    table, now = message.table, clock.now()
    notice = Notice(table=table, kind=Notice.Kind.INVITED, version=1, by_seat=0, created_at=now)
    if table.club:
        for user_id in set(table.club.member_ids) - users_at(room_of(table.club)):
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
