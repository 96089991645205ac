"""Making a club, joining and leaving it, and what its organizer can do."""

from collections.abc import Sequence
from functools import partial
from typing import Final

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec.structs import replace

from accounts.models import User
from game.common import codes, limits, news
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.common.outages import if_possible
from game.models import (
    ChatLine,
    Club,
    ClubChatLine,
    FormerClubCode,
    Membership,
    Outcome,
    Seat,
    Table,
)
from game.services import chat_and_requests
from game.services.blocking_table import BlockingTable
from game.services.create_table import check_may_create
from game.services.unfinished_games import leave_waiting_rooms
from game.store.seat_ownership import lock_user
from game.table.context import REMOVED
from game.table.entries import JoinedClub, Settings

MOST_MEMBERS: Final = 200
MOST_CLUBS: Final = 20  # that one user is in
ONLY_MEMBERS: Final = msg("Only the club’s members can do that.")
USUAL: Final = Settings(undo="turn", hints=False)


def lock(club: Club) -> Club:
    """As it now stands. This lock guards its members and tournaments, and is taken first.

    Since it is taken only to change them, it also has the club's pages told of a change.
    """
    for found in Club.objects.select_for_update(no_key=True).filter(pk=club.pk):
        news.announce(news.club(club.pk))
        return found
    raise RefusedError("not_found", msg("There is no page at this address."))


def find(code: str, user_id: int | None) -> Club | None:
    code = codes.read_long_code(code)
    former = FormerClubCode.objects.filter(code=code, tournament=None).values("club")
    own = Membership.objects.filter(user=user_id or 0, removed=False).values("club")
    found = Club.objects.filter(Q(code=code) | Q(pk__in=former) & Q(pk__in=own))
    return found.select_related("game_night").first()


def of(club: Club, user_id: int | None) -> Membership | None:
    return club.members.filter(user=user_id or 0).first()


def check_member(club: Club, user_id: int | None) -> Membership:
    if found := of(club, user_id):
        return found
    raise RefusedError("forbidden", ONLY_MEMBERS)


def is_organizer(club: Club, user_id: int | None) -> bool:
    return club.members.values_list("user", flat=True).first() == (user_id or 0)


def check_organizer(club: Club, user_id: int | None) -> None:
    """A role that passed on by itself is now stored, so that nobody who returns can take it."""
    require(is_organizer(club, user_id), msg("Only the club’s organizer can do that."))
    for member in club.memberships.filter(user=user_id or 0, is_organizer=False):
        with if_possible():
            pass_the_role(club, member.pk)


@transaction.atomic
def create(user: User, address: str | None, name: str, usual: Settings = USUAL) -> Club:
    """A second tap gets the same club, as long as nobody has joined it."""
    check_may_create(user.pk)
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk))
    for own in Club.objects.filter(name=name, memberships__user=user, tables=None):
        if own.memberships.count() == 1:
            return own
    if address:
        limits.CLUBS.spend(address)
    club = Club.objects.create(name=name, usual=msgspec.to_builtins(usual))
    join(club, user)
    return club


def create_from_group(table: Table, user: User, address: str, name: str) -> Club:
    """From a run of rematches, with its players, rules, games and chat. It is made only once."""
    tables = Table.objects.filter(Q(pk=table.series) | Q(first=table.series))
    has_played = tables.filter(status=Table.Status.FINISHED, seats__user=user, seats__left=False)
    may_be_a_club = has_played and (table.club or table.policy.can_become_a_club)
    require(may_be_a_club, msg("Only the players of a group of friends can do that."))
    club = _adopt(table, tables, user, address, name)
    for unfinished in tables.filter(kind="own", finished_at=None):
        BlockingTable(unfinished).change(lambda context: JoinedClub())
    return club


@transaction.atomic
def _adopt(table: Table, tables: QuerySet[Table], user: User, address: str, name: str) -> Club:
    # Not someone who only sat down, and may have been shown the door before a deal.
    players = User.objects.filter(seats__table__in=tables.exclude(dealt_at=None), is_active=True)
    User.lock_active(players.values_list("pk", flat=True))
    first = Table.objects.select_for_update(no_key=True).get(pk=table.series)
    if first.club:
        check_member(first.club, user.pk)
        return first.club
    check_may_create(user.pk)
    limits.CLUBS.spend(address)
    usual = replace(BlockingTable(table).state.settings, known_deal=None)
    # Only if every member has the link already. Otherwise the table keeps it for its own players.
    current = table.latest_rematch()
    seated = current.seats.filter(left=False).values_list("user", flat=True)
    is_known = {user.pk, *players.values_list("pk", flat=True)} <= set(seated)
    call_link = current.call_link if is_known else ""
    club = Club.objects.create(name=name, usual=msgspec.to_builtins(usual), call_link=call_link)
    join(club, user)
    _add_those_with_room(club, list(players.distinct().order_by("pk")))
    tables.update(club=club)
    if call_link:
        tables.update(call_link="")
    Outcome.objects.filter(table__in=tables).update(club=club, season=None)
    said = ChatLine.objects.filter(table__in=tables, nudged=None, user__in=players).order_by("pk")
    ClubChatLine.objects.bulk_create(
        (
            ClubChatLine(
                club=club,
                user_id=line.user_id,
                text=line.text,
                command=f"table line {line.pk}",
                created_at=line.created_at,
            )
            for line in said
        ),
        batch_size=500,
    )
    return club


@transaction.atomic
def join(club: Club, user: User) -> None:
    lock(club)
    lock_user(user.pk)
    if known := club.memberships.filter(user=user).first():
        require(not known.removed, REMOVED)
        return
    refusal = msg("A club can have at most {most} members.", most=MOST_MEMBERS)
    require(club.members.count() < MOST_MEMBERS, refusal, "table_full")
    if user.memberships.filter(removed=False).count() >= MOST_CLUBS:
        raise RefusedError("illegal", msg("You can be in at most {most} clubs.", most=MOST_CLUBS))
    club.memberships.create(user=user)
    news.announce(news.user(user.pk))
    _tell_its_tables(club)


@transaction.atomic
def leave(club: Club, user: User) -> None:
    """Their results are kept, and show again if they come back."""
    lock(club).memberships.filter(user=user, removed=False).delete()
    news.announce(news.user(user.pk))
    _tell_its_tables(club)


def set_removed(club: Club, member_id: int, removed: bool) -> None:
    changed = club.memberships.filter(pk=member_id)
    with transaction.atomic():
        organizer = lock(club).members.first()
        if organizer and organizer.pk == member_id:
            raise RefusedError("illegal", msg("Pass the role on before you leave."))
        changed.update(removed=removed, is_organizer=False)
    news.announce(*(news.user(each.user_id) for each in changed))
    for member in changed.filter(removed=True):
        _unseat(club, member.user_id)
    _tell_its_tables(club)


def _unseat(club: Club, user_id: int) -> None:
    """A removed member finishes a game that has been dealt, but gets no further seat."""
    Seat.objects.filter(table__club=club, next_user=user_id).update(next_user=None)
    leave_waiting_rooms(club.tables.all(), user_id)


def _tell_its_tables(club: Club) -> None:
    """Who is a member decides who can chat at them, and who gets the club's call."""
    chat_and_requests.revise_if_open(club.tables.all())


@transaction.atomic
def pass_the_role(club: Club, member_id: int) -> None:
    lock(club)
    if not club.members.filter(pk=member_id).exists():
        raise RefusedError("not_found", msg("They are no longer in the club."))
    club.memberships.update(is_organizer=Q(pk=member_id))


@transaction.atomic
def change(club: Club, **columns: object) -> None:
    Club.objects.filter(pk=lock(club).pk).update(**columns)


@transaction.atomic
def set_call(club: Club, link: str) -> None:
    change(club, call_link=link)
    _tell_its_tables(club)


@transaction.atomic
def renew_link(club: Club, code: str) -> None:
    """`code` is the one to replace, so that a second tap does nothing.

    Its tournaments get new links too, since joining one is joining the club.
    """
    lock(club)
    if Club.objects.filter(pk=club.pk, code=code).update(code=codes.new_long_code()):
        FormerClubCode.objects.create(code=code, club=club)
        for each in club.tournaments.all():
            FormerClubCode.objects.create(code=each.code, club=club, tournament=each)
            each.code = codes.new_long_code()
            each.save(update_fields=["code"])


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """Where both are members, the account gains the guest's role, or their removal."""
    for theirs in guest.memberships.filter(club__in=user.memberships.values("club")):
        own = user.memberships.get(club=theirs.club)
        own.is_organizer = own.is_organizer or is_organizer(theirs.club, guest.pk)
        own.removed = (own.removed or theirs.removed) and not own.is_organizer
        own.save()
        theirs.delete()
    invitations = guest.invitations.exclude(table__in=user.invitations.values("table"))
    for rows in (guest.memberships, guest.club_chat, guest.past_standings, invitations):
        rows.update(user=user)
    for removal in user.memberships.filter(removed=True):
        # Afterward, since a change to a table takes locks that come before the users'.
        transaction.on_commit(partial(_unseat, removal.club, user.pk))


def remove_names(user: User, name: str, **signal: object) -> None:
    """When a moderator removes a name, those of the device's other players go too."""
    if not name:
        user.past_standings.update(name="")


def _add_those_with_room(club: Club, users: Sequence[User]) -> None:
    for user in users[:MOST_MEMBERS]:
        if user.memberships.filter(removed=False).count() < MOST_CLUBS:
            join(club, user)
