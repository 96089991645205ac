"""Two changes at once, made to cross. `test_postgresql.py` runs these, since they need its locks.

docs/contributors/architecture.md states the order for locks that they check.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import dropwhile
from threading import Event

import pytest
from django.db import connection

from accounts import lifecycle
from accounts.models import User
from game.common import sql
from game.common.clock import Clock
from game.common.errors import RefusedError
from game.features.clubs import activity, game_nights, membership, standings
from game.features.clubs.deal_in import deal_in
from game.features.ratings import updates
from game.features.tournaments import entries, rounds
from game.models import Club, EmailSubscription, GameNight, Notice
from game.services import presence
from game.services.blocking_table import BlockingTable
from game.table import autoplay
from game.table.entries import Settings
from tests.support.community import club_of, played
from tests.support.games import Game

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("fresh_site")]

LOCKING = ("FOR UPDATE", "FOR NO KEY UPDATE", "FOR SHARE", "UPDATE ", "DELETE ")
CHANGES = {
    "renew": lambda w: membership.renew_link(w.club, w.club.code),
    "start": lambda w: rounds.start(w.tournament, w.organizer, Clock()),
    "join": lambda w: entries.join(w.tournament, w.guest),
    "end": lambda w: rounds.end(w.tournament, w.organizer, Clock()),
    "season": lambda w: standings.start_season(w.club, 1),
    "new_game": lambda w: activity.new_game(w.club, w.guest, None, is_slow=False),
    "deal_in": lambda w: deal_in(w.club, w.guest, None),
    "invite": lambda w: activity.invite(w.club, w.guest, None, w.club.members[0].pk),
    "remove": lambda w: membership.set_removed(w.club, w.club.members[3].pk, True),
    "merge": lambda w: lifecycle.merge(copy(w.guest), w.account),
    "rebuild": lambda w: updates.rebuild(),
}


class World:
    def __init__(self):
        self.club, *members = club_of(*"ABCDE")
        played(members[3:], club=self.club)
        self.organizer, self.guest = members[0].user, members[4].user
        self.account = User.objects.create_user(f"account {self.club.pk}")
        self.tournament = entries.create(self.club, self.organizer, None, 2, 2, Settings())
        for member in members[:4]:
            entries.join(self.tournament, member.user)


def cross(*changes, pauses=(LOCKING, LOCKING)):
    """Each holds its first lock until the other has one too, or is waiting for one.

    `pauses` has words of the statement that takes it. One with none starts at the other's pause.
    """
    has_locked = [Event() for _ in changes]

    def run(number):
        def pause(execute, statement, *arguments):
            result = execute(statement, *arguments)
            is_the_lock = any(each in statement for each in pauses[number])
            if is_the_lock and not has_locked[number].is_set():
                has_locked[number].set()
                while not has_locked[1 - number].wait(0.005):
                    if sql.select("SELECT 1 FROM pg_locks WHERE NOT granted"):
                        break
            return result

        if not pauses[number]:
            has_locked[1 - number].wait()
        try:
            with suppress(RefusedError), connection.execute_wrapper(pause):
                changes[number]()
        finally:
            has_locked[number].set()
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(run, range(2)))


@pytest.mark.parametrize("one", CHANGES)
def test_two_changes_at_once_neither_deadlock_nor_happen_twice(one, monkeypatch):
    assert connection.vendor == "postgresql"
    for other in dropwhile(lambda name: name != one, CHANGES):
        world = World()
        monkeypatch.setattr(presence, "online", partial(set, world.club.member_ids))
        cross(partial(CHANGES[one], world), partial(CHANGES[other], world))
        assert world.club.tournaments.get().round <= 1, other
        assert Club.objects.get(pk=world.club.pk).season <= 2, other
        opening = {one, other} & {"new_game", "deal_in", "invite"}
        assert world.club.tables.filter(dealt_at=None).count() <= len(opening), other


def test_a_member_who_is_removed_during_a_deal_in_gets_no_seat(monkeypatch):
    club, _, dealer, pest = club_of(*"ABC")
    monkeypatch.setattr(presence, "online", partial(set, club.member_ids))
    remove = partial(membership.set_removed, club, membership.of(club, pest.user.pk).pk, True)
    cross(partial(deal_in, club, dealer.user, None), remove, pauses=[["FOR SHARE"], []])
    assert (dealer.user.seats.count(), pest.user.seats.count()) == (1, 0)


def test_a_guest_signs_in_as_their_clock_runs_out():
    game, account = Game("own", clock=60), User.objects.create_user("sam")
    game.advance(lambda state: state.turn == 1)
    game.clock.time = game.state.deadline
    table = BlockingTable(game.table, game.clock)
    cross(
        partial(lifecycle.merge, copy(game.members[1].user), account),
        partial(table.change, lambda context: autoplay.out_of_time(context.state, context.secret)),
        pauses=[['UPDATE "game_table"'], ['UPDATE "game_seat"']],
    )
    assert (game.state.seats[1].missed_turns, account.seats.count()) == (1, 1)


def test_two_processes_queue_one_reminder():
    club, rosa = club_of("Rosa")
    EmailSubscription.objects.create(user=rosa.user, address="rosa@example.org", confirmed=True)
    soon = datetime.now(UTC) + timedelta(minutes=30)
    game_nights.plan(club, GameNight(day=soon.date(), time=soon.time(), zone="UTC"))
    cross(*[partial(game_nights.remind_due, Clock())] * 2)
    assert Notice.objects.count() == 1
