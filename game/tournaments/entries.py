"""Making a tournament, and joining or leaving it."""

from typing import Final

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from msgspec.structs import replace

from accounts import lifecycle
from accounts.models import User
from game.clubs import membership
from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import Club, Entrant, Tournament
from game.services.create_table import check_may_create
from game.table.entries import Settings

FEWEST_PLAYERS: Final = 4
MOST_PLAYERS: Final = 100
MOST_ROUNDS: Final = 12
MOST_UNFINISHED: Final = 5  # in one club
USUAL_CLOCK: Final = 60


def lock(tournament: Tournament) -> Tournament:
    """As it now stands. Every change to a tournament is made under this lock."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


@transaction.atomic
def create(
    club: Club, user: User, address: str | None, rounds: int, table_size: int, settings: Settings
) -> Tournament:
    """A second tap gets the same one, as long as nobody has joined it."""
    membership.check_organizer(club, user.pk)
    check_may_create(user.pk)
    list(Club.objects.select_for_update(no_key=True).filter(pk=club.pk))
    # There is always a time limit, since a whole room waits for the slowest table.
    clock = None if settings.days else settings.clock or USUAL_CLOCK
    stored = msgspec.to_builtins(replace(settings, clock=clock, run_by="tournament"))
    unfinished = club.tournaments.exclude(phase=Tournament.Phase.FINISHED)
    for same in unfinished.filter(rounds=rounds, table_size=table_size, entrants=None):
        if same.settings == stored:
            return same
    if unfinished.count() >= MOST_UNFINISHED:
        message = msg(
            "A club can have {most} tournaments at once. End one first.", most=MOST_UNFINISHED
        )
        raise RefusedError("illegal", message)
    if address:
        limits.CLUBS.spend(address)
    return club.tournaments.create(rounds=rounds, table_size=table_size, settings=stored)


@transaction.atomic
def join(tournament: Tournament, user: User) -> None:
    """It makes them a member of the club too. A latecomer is seated in the next round."""
    tournament = lock(tournament)
    if is_entered(tournament, user.pk):
        return
    if tournament.phase == Tournament.Phase.FINISHED or tournament.round == tournament.rounds:
        raise RefusedError("illegal", msg("There are no more rounds to join."))
    if tournament.entrants.exclude(user=user).count() >= MOST_PLAYERS:
        message = msg("A tournament can have at most {most} players.", most=MOST_PLAYERS)
        raise RefusedError("table_full", message)
    membership.join(tournament.club, user)
    tournament.entrants.update_or_create(user=user, defaults={"withdrawn": False})


@transaction.atomic
def withdraw(tournament: Tournament, user: User) -> None:
    """Their points so far stand, and so does their seat in the round that is being played."""
    own = lock(tournament).entrants.filter(user=user)
    own.filter(pairings=None).delete()
    own.update(withdrawn=True)


def to_be_seated(tournament: Tournament) -> QuerySet[Entrant]:
    members = tournament.club.members.values("user")
    still_in = tournament.entrants.filter(withdrawn=False, user__in=members)
    return still_in.select_related("user").order_by("pk")


def is_entered(tournament: Tournament, user_id: int | None) -> bool:
    return to_be_seated(tournament).filter(user=user_id or 0).exists()


@receiver(lifecycle.merging)
def _move_to_account(user: User, guest: User, **signal: object) -> None:
    """Where both entered, the guest's points stay on a line that is nobody's."""
    twice = guest.entries.filter(tournament__in=user.entries.values("tournament"))
    twice.filter(pairings=None).delete()
    twice.update(user=None)
    guest.entries.update(user=user)
