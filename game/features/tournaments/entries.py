"""Making a tournament, and joining or leaving it."""

from typing import Final

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from game.common import codes, limits
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.features.clubs import membership
from game.models import Club, FormerClubCode, Tournament
from game.services.create_table import check_may_create
from game.table.entries import Settings
from game.table.policy import USUAL_CLOCK

FEWEST_PLAYERS: Final = 4
MOST_PLAYERS: Final = 100
MOST_ROUNDS: Final = 12
MOST_UNFINISHED: Final = 5  # in one club
NO_SUCH_TOURNAMENT: Final = msg(
    "No tournament has that link. It may have been renewed, so ask for the new one."
)


def by_code(typed: str) -> Tournament | None:
    code = codes.read_long_code(typed)
    return Tournament.objects.filter(code=code).select_related("club").first()


def find(code: str, user_id: int | None) -> Tournament:
    if found := by_code(code):
        return found
    former = FormerClubCode.objects.filter(code=codes.read_long_code(code)).first()
    if former and former.tournament and membership.of(former.club, user_id):
        return former.tournament
    raise RefusedError("not_found", NO_SUCH_TOURNAMENT)


def lock(tournament: Tournament) -> Tournament:
    """As it now stands. Every change to a tournament is made under its club's lock."""
    return membership.lock(tournament.club).tournaments.get(pk=tournament.pk)


@transaction.atomic
def create(
    club: Club, user: User, address: str | None, rounds: int, table_size: int, settings: Settings
) -> Tournament:
    """A second tap gets the same one, as long as nobody has joined it."""
    membership.check_organizer(membership.lock(club), user.pk)
    check_may_create(user.pk)
    # There is always a time limit, since a whole room waits for the slowest table.
    clock = None if settings.days else settings.clock or USUAL_CLOCK
    settings = replace(settings, clock=clock)
    unfinished = club.tournaments.exclude(phase=Tournament.Phase.FINISHED)
    for same in unfinished.filter(rounds=rounds, table_size=table_size, entrants=None):
        if same.table_settings == settings:
            return same
    if unfinished.count() >= MOST_UNFINISHED:
        message = msg(
            "A club can have {most} tournaments at once. End one first.", most=MOST_UNFINISHED
        )
        raise RefusedError("illegal", message)
    if address:
        limits.CLUBS.spend(address)
    stored = msgspec.to_builtins(settings)
    return club.tournaments.create(rounds=rounds, table_size=table_size, settings=stored)


@transaction.atomic
def join(tournament: Tournament, user: User) -> None:
    """It makes them a member of the club too. A latecomer is seated in the next round."""
    tournament = lock(tournament)
    if is_entered(tournament, user.pk):
        return
    if tournament.phase == Tournament.Phase.FINISHED or tournament.round == tournament.rounds:
        raise RefusedError("illegal", msg("There are no more rounds to join."))
    refusal = msg("A tournament can have at most {most} players.", most=MOST_PLAYERS)
    require(tournament.players.exclude(user=user).count() < MOST_PLAYERS, refusal, "table_full")
    membership.join(tournament.club, user)
    tournament.entrants.update_or_create(user=user, defaults={"withdrawn": False})


@transaction.atomic
def withdraw(tournament: Tournament, user: User) -> None:
    """Their points so far stand, and so does their seat in the round that is being played."""
    own = lock(tournament).entrants.filter(user=user)
    own.filter(pairings=None).delete()
    own.update(withdrawn=True)


def is_entered(tournament: Tournament, user_id: int | None) -> bool:
    return tournament.to_be_seated.filter(user=user_id or 0).exists()


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """Where both entered, the guest's points stay on a line that is nobody's."""
    twice = guest.entries.filter(tournament__in=user.entries.values("tournament"))
    twice.filter(pairings=None).delete()
    twice.update(user=None)
    guest.entries.update(user=user)
