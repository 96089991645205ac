"""Clubs and their members in this process, and games that are played out at once."""

from datetime import timedelta

from django.utils import timezone

from game.demo import games
from game.engine.rules import Rules
from game.features.clubs import membership
from game.jobs import outbox_delivery
from game.models import Table
from tests.support.family import Member


def club_of(*names):
    """The first is its organizer."""
    members = [Member(name) for name in names]
    club = membership.create(members[0].user, None, "Sunday cards")
    for member in members[1:]:
        membership.join(club, member.user)
    return club, *members


def played(members, *computers, **columns):
    """A finished game, with everything that follows from it done."""
    users = [member.user for member in members]
    games.play_game(users, list(computers), Rules(), timezone.now(), True, **columns)
    outbox_delivery.deliver_due(games.MadeUpClock(timezone.now() + timedelta(days=30)))
    return Table.objects.latest("pk")
