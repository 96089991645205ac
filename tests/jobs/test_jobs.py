"""What falls due is stored, and is done once whichever process finds it."""

from datetime import timedelta

import pytest
from django.db import transaction

from accounts.models import User
from game.engine.actions import End, Play
from game.engine.rules import Rules
from game.jobs import outbox_delivery, periodic, table_turns
from game.jobs.claims import claim_due
from game.models import OutboxMessage, SeatRequest, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.store import outbox
from game.table.commands import SitCommand
from game.table.entries import Acted, Closed, Dealt, Left, Returned, Settings, StoodIn, TimedOut
from tests.support.in_process import FakeClock
from tests.support.tables import stacked_deck

pytestmark = pytest.mark.django_db


class Game:
    def __init__(self, *kinds, **settings):
        self.clock, users = FakeClock(), [User.create_guest() for k in kinds if k == "human"]
        self.stored = create_table([users[0].pk], None, kinds, Settings(**settings))
        self._table = BlockingTable(self.stored, self.clock)
        for user in users[1:]:
            self._table.submit(user.pk, SitCommand(id="sit"))
        self.append(Dealt(Rules(), stacked_deck("KS 2C 3C 4C 5C 6C 7C", Rules()), 0, ()))

    def append(self, entry):
        self._table.change(lambda context: entry)

    @property
    def row(self):
        return Table.objects.values_list("waiting_for", "deadline", "due_at").get(pk=self.stored.pk)

    def after(self, seconds):
        return self.clock.now() + timedelta(seconds=seconds)


@pytest.fixture
def heard(monkeypatch):
    """What two consumers of their own have been handed."""
    heard = []
    for topic in ("turn_began", "match_ended"):
        consumer = outbox.Consumer(topic, lambda row, _: heard.append((row.consumer, row.version)))
        monkeypatch.setitem(outbox.CONSUMERS, topic, consumer)
    return heard


def test_a_tables_row_says_whom_it_waits_for_and_until_when():
    game = Game("human", "human", "smart", clock=30)
    assert game.row == ([0], game.after(30), None)
    game.clock.skip(7)
    game.append(Acted(0, End()))
    assert game.row == ([1], game.after(30), None)
    game.append(Acted(1, End()))
    assert game.row == ([], None, game.after(5))
    game.append(Closed())
    assert game.row == ([], None, None)


def test_a_play_within_a_turn_writes_only_the_log(django_assert_num_queries):
    game = Game("human", "human", clock=30)
    with django_assert_num_queries(1):
        game.append(Acted(0, Play("KS", "NE")))


@pytest.mark.parametrize("handing_over", [Acted(0, End()), TimedOut(0)])
def test_a_computers_turn_that_nobody_is_playing_is_played_to_its_end(handing_over):
    game = Game("human", "smart", clock=30)
    game.append(handing_over)
    rows = game.stored.log.count()
    game.clock.skip(4.9)
    table_turns.play_overdue(game.clock)
    assert game.stored.log.count() == rows
    game.clock.skip(0.1)
    table_turns.play_overdue(game.clock)
    assert game.stored.log.count() > rows
    assert game.row in (([0], game.after(30), None), ([], None, None))


def test_a_slow_turn_that_a_process_is_playing_is_left_to_it():
    game = Game("human", "human", "smart")
    game.append(Left(0))
    game.clock.skip(4)
    game.append(Acted(0, Play("KS", "NE")))
    rows = game.stored.log.count()
    game.clock.skip(2)
    table_turns.play_overdue(game.clock)
    assert (game.stored.log.count(), game.row) == (rows, ([], None, game.after(3)))


def test_nothing_is_due_where_only_computers_are_left():
    game = Game("human", "smart")
    game.append(Left(0))
    assert game.row == ([], None, None)


def test_the_outbox_tells_of_a_persons_turn_and_a_matchs_end_but_not_of_a_rolled_back_one(heard):
    game = Game("human", "smart")
    with transaction.atomic():
        BlockingTable(game.stored, game.clock).change(lambda context: Closed())
        transaction.set_rollback(True)
    for entry in (Acted(0, Play("KS", "NE")), Acted(0, End()), Acted(1, End()), Closed()):
        game.append(entry)
    assert heard == []
    for _ in range(2):
        outbox_delivery.deliver_due(game.clock)
    assert sorted(heard) == [("match_ended", 6), ("turn_began", 2), ("turn_began", 5)]


def test_a_consumer_that_fails_is_tried_again_ever_later_and_holds_up_no_other(heard, monkeypatch):
    game = Game("human", "smart")
    working = outbox.CONSUMERS["turn_began"]
    monkeypatch.setitem(outbox.CONSUMERS, "turn_began", working._replace(handle=lambda *_: 1 / 0))
    game.append(Closed())
    for wait in (2, 4, 8):
        outbox_delivery.deliver_due(game.clock)
        assert OutboxMessage.objects.get().due_at == game.after(wait)
        game.clock.skip(wait)
    monkeypatch.setitem(outbox.CONSUMERS, "turn_began", working)
    outbox_delivery.deliver_due(game.clock)
    assert (heard, OutboxMessage.objects.count()) == ([("match_ended", 3), ("turn_began", 2)], 0)


def test_of_two_processes_that_find_the_same_rows_each_row_goes_to_one_until_its_lease_ends(heard):
    clock = [Game("human", "smart") for _ in range(4)][-1].clock
    rows, lease = OutboxMessage.objects.all(), timedelta(seconds=30)
    one = claim_due(rows, clock, lease)
    first = next(one)
    assert (len({first, *claim_due(rows, clock, lease)}), list(one)) == (4, [])
    clock.skip(30)
    assert len(list(claim_due(rows, clock, lease))) == 4


def test_requests_for_seats_are_dropped_when_the_match_ends():
    game = Game("human", "smart")
    SeatRequest.objects.create(seat=game.stored.seats.last(), user=User.create_guest())
    game.append(Closed())
    outbox_delivery.deliver_due(game.clock)
    assert not SeatRequest.objects.exists()


def test_a_daily_job_runs_once_a_day_and_again_within_the_hour_if_it_fails(monkeypatch):
    clock, runs = FakeClock(), []

    def fails_at_first():
        runs.append(clock.now())
        assert len(runs) > 1

    monkeypatch.setattr(periodic, "JOBS", {"job": periodic.Job(fails_at_first, timedelta(days=1))})
    periodic.run_due(clock)
    for _ in range(26):
        clock.skip(3600)
        periodic.run_due(clock)
    assert [(run - runs[0]).total_seconds() / 3600 for run in runs] == [0, 1, 25]


def test_a_computer_that_cannot_choose_still_finishes_its_turn(monkeypatch):
    game = Game("human", "smart")
    game.append(Acted(0, End()))
    monkeypatch.setattr("game.computer.levels.choose", None)
    game.clock.skip(5)
    table_turns.play_overdue(game.clock)
    assert game.row[2] is None
    assert game.stored.log.count() > 3


def test_taking_a_seat_back_on_its_turn_begins_a_turn(heard):
    game = Game("human", "human")
    for entry in (StoodIn((0,)), Returned((0,))):
        game.append(entry)
    outbox_delivery.deliver_due(game.clock)
    assert sorted(heard) == [("turn_began", 3), ("turn_began", 5)]
