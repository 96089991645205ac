"""What a club's members do on its page: start a game, chat, and be seen to be there."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.names import clean_chat
from game.common.outages import if_possible
from game.features.clubs import membership
from game.features.notifications.queue import queue
from game.models import Club, ClubChatLine, Membership, Notice, OutboxMessage, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.services.presence import who_is_where
from game.store.outbox import Consumer
from game.table.command_keys import command_key
from game.table.entries import SeatKind

# An open page says so this often, and its member counts as here for a little longer.
SEEN_EVERY: Final = timedelta(seconds=15)
HERE_FOR: Final = timedelta(seconds=25)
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
    news = Notice(table=table, kind=Notice.Kind.INVITED, version=1, by_seat=0, created_at=now)
    for member in table.club.members.exclude(seen_at__gt=now - HERE_FOR) if table.club else ():
        queue(member.user_id, news)


def say(club: Club, user: User, text: str, key: str) -> None:
    """`key` is the browser's name for this message, so that sending it twice says it once."""
    membership.check_member(club, user.pk)
    line = ClubChatLine(club=club, user=user, text=clean_chat(text), created_at=timezone.now())
    line.command = command_key(user.pk, f"{key} {line.text}")
    limits.CHAT.spend(str(user.pk))
    ClubChatLine.objects.bulk_create([line], ignore_conflicts=True)


def note_looking(member: Membership) -> None:
    now, last = timezone.now(), member.club.chat.aggregate(last=Max("pk"))["last"] or 0
    if not member.seen_at or now - member.seen_at > SEEN_EVERY or last > member.read_line:
        with if_possible():
            Membership.objects.filter(pk=member.pk).update(seen_at=now, read_line=last)


def who_is_here(members: list[Membership], tables: list[Table]) -> set[int]:
    """The users who have the club's page open, or one of these tables."""
    rooms, since = who_is_where(), timezone.now() - HERE_FOR
    looking = {each.user_id for each in members if each.seen_at and each.seen_at > since}
    return looking.union(*(rooms.get(table.pk, ()) for table in tables))


CONSUMERS: Final = {"tell_the_club": Consumer("table_opened", tell_the_club, kind="club")}
