"""A club with two seasons and two tournaments, a listed table, a report and a leaderboard."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from game.common.clock import Clock
from game.demo import games
from game.engine.rules import Rules
from game.features.clubs import activity, membership, standings
from game.features.lobby import moderation
from game.features.tournaments import entries, rounds
from game.jobs import outbox_delivery
from game.models import Club, SiteSettings, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.table.commands import ListCommand, SitCommand
from game.table.entries import Settings


def make(host: User, friends: list[User], luck: Random) -> Club:
    people = [host, *friends, *(User.create_guest(f"Demo {number}") for number in (5, 6, 7))]
    club = membership.create(host, None, "Demo club")
    for user in people:
        membership.join(club, user)
    for season in (1, 2):
        for _ in range(4):
            began = timezone.now() - timedelta(hours=4 - season)
            games.play_game(
                luck.sample(people, luck.randint(2, 5)), [], Rules(), began, True, club=club
            )
        outbox_delivery.deliver_due(Clock())
        if season == 1:
            standings.start_season(club, after=season)
            club.refresh_from_db()
    for user, text in zip(people, ("Who is in tonight?", "I am!", "After dinner."), strict=False):
        activity.say(club, user, text, "demo")
    activity.new_game(club, friends[0], None, is_slow=True)
    _play_a_tournament(club, people)
    upcoming = entries.create(club, host, None, 3, 4, membership.USUAL)
    for user in friends:
        entries.join(upcoming, user)
    if SiteSettings.current().lobby:
        _list_a_table(people[-1], people[-2])
    User.objects.filter(pk=host.pk).update(on_leaderboard=True)
    outbox_delivery.deliver_due(Clock())
    return club


def _play_a_tournament(club: Club, people: list[User]) -> None:
    clock = games.MadeUpClock(timezone.now() - timedelta(hours=1))
    tournament = entries.create(club, people[0], None, 2, 4, membership.USUAL)
    for user in people:
        entries.join(tournament, user)
    rounds.start(tournament, people[0], clock)
    while tables := list(Table.objects.filter(club=club, kind="tournament", finished_at=None)):
        for table in tables:
            games.play_on(table, clock)
            rounds.score_table(table, clock)
        rounds.go_on(tournament, clock)


def _list_a_table(host: User, stranger: User) -> None:
    stored = create_table([host.pk], None, ["human"] * 4, Settings(days=3))
    table = BlockingTable(stored)
    table.submit(host.pk, ListCommand(id="list"))
    table.submit(stranger.pk, SitCommand(id="sit"))
    stored.refresh_from_db()
    moderation.block(host, moderation.met_at(stored, host, stranger.pk, None), "name")
