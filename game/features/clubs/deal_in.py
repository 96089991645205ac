"""Deal in everyone who is here: seats a club's members at as many tables as it takes."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from random import SystemRandom
from typing import Final

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.common.errors import require
from game.common.messages import msg
from game.features.clubs import activity, membership
from game.features.clubs.seating import even_tables
from game.models import Block, Club, Entrant, Invitation, LogRow, Seat, Table, Tournament
from game.services import presence
from game.services.create_table import check_may_create, create_table
from game.table.entries import SeatKind

# A table that nobody has open keeps its players for this long, as they may be on their way to it.
JUST_NOW: Final = timedelta(minutes=2)


@transaction.atomic
def deal_in(club: Club, user: User, address: str | None) -> Table:
    """Returns the user's table. If they have one already, as after a second tap, none is made.

    Each table's host deals, since a game that is dealt counts, and someone may have walked away.
    """
    club = membership.lock(club)
    membership.check_member(club, user.pk)
    looking = presence.users_at(activity.room_of(club)) | {user.pk}
    online = club.members.filter(user__in=presence.online() | looking, user__is_bot=False)
    here = User.lock_active(online.values_list("user", flat=True)).keys()
    playing = _tables_that_keep(here, looking)
    if user.pk in playing:
        return playing[user.pk]
    free = here - playing.keys() - _in_a_live_tournament(here)
    require(user.pk in free, msg("You are playing in a tournament."), "illegal")
    others = SystemRandom().sample(list(free - {user.pk}), len(free) - 1)
    settings = replace(club.usual_settings, days=None)
    groups = even_tables([user.pk, *others], settings.rules.most_players, _blocks_among(free))
    refusal = msg("Nobody else here is free to play. Tap a member to invite them.")
    require(any(user.pk in group for group in groups), refusal, "illegal")
    check_may_create(user.pk, address)
    kinds: list[SeatKind] = ["human"] * settings.rules.most_players
    tables = {}
    for group in groups:
        # The first is the host: the user, or else someone who is looking at the club's page.
        group.sort(key=lambda each: (each != user.pk, each not in looking))
        table = tables[group[0]] = create_table(group, None, kinds, settings, "club", club=club)
        Invitation.objects.bulk_create(
            Invitation(table=table, user_id=each) for each in group if each != user.pk
        )
    return tables[user.pk]


def _tables_that_keep(user_ids: Collection[int], looking: Collection[int]) -> dict[int, Table]:
    """For each who is in a live game or its waiting room, the latest such table.

    A game that everyone has walked away from keeps nobody. Nor does a table of one's own, in
    another tab, keep someone who is `looking` at the club's page.
    """
    seats = Seat.objects.filter(user__in=user_ids, left=False)
    live = Table.objects.filter(pk__in=seats.values("table"), finished_at=None, days=None)
    at, since = presence.who_is_where(), timezone.now() - JUST_NOW
    kept: dict[int, Table] = {}
    tables = live.annotate(moved_at=LogRow.latest("created_at", "pk")).prefetch_related("seats")
    for table in tables.order_by("pk"):
        players = {seat.owner_id for seat in table.seats.all() if seat.owner_id}
        is_open = not players.isdisjoint(at.get(table.pk, ()))
        if len(players) == 1 and table.policy.rests:
            keeps = is_open and players.isdisjoint(looking)
        else:
            keeps = is_open or table.moved_at > since or not table.policy.rests
        if keeps:
            kept |= dict.fromkeys(players, table)
    return kept


def _in_a_live_tournament(user_ids: Collection[int]) -> set[int]:
    """They may be between two of its rounds, with no table."""
    entered = Entrant.objects.filter(user__in=user_ids).values("tournament")
    going_on = Tournament.objects.filter(pk__in=entered, phase=Tournament.Phase.PLAYING)
    live = (each for each in going_on if not each.table_settings.days)
    return {user for each in live for user in each.to_be_seated.values_list("user", flat=True)}


def _blocks_among(user_ids: Collection[int]) -> dict[int, set[int]]:
    apart = defaultdict(set)
    for block in Block.objects.filter(user__in=user_ids, other__in=user_ids):
        apart[block.user_id].add(block.other_id)
        apart[block.other_id].add(block.user_id)
    return apart
