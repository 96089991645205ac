"""No clock runs while the site can't take a move, and a wrong clock destroys nothing."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts import limits
from accounts.models import Eviction, User
from game.common import failures, metrics
from game.common.public_address import OBSERVED
from game.common.uptime import UPTIME
from game.features.lobby import quick_games
from game.features.tournaments import rounds
from game.jobs import periodic
from game.models import Heartbeat, OutboxMessage, Table, Tournament
from game.services import backup_folder, cleanup, outages
from game.store import outbox
from game.table.clocks import TIME_TO_RECONNECT, Period, allowing_for
from tests.support.family import Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")

DAY, HOUR, SECOND = timedelta(days=1), timedelta(hours=1), timedelta(seconds=1)
START = datetime(2027, 1, 1, tzinfo=UTC)


def costs(game):
    return [(seat.missed_turns, seat.has_stand_in) for seat in game.state.seats if seat.taken]


@given(st.lists(st.tuples(st.integers(-50, 300), st.integers(0, 90)), max_size=6))
def test_a_wait_has_exactly_its_length_outside_the_outages_however_they_overlap(spans):
    spans = sorted(spans, key=sum)
    # A later row can't begin before an earlier one does.
    spans = [each for n, each in enumerate(spans) if all(each[0] >= s[0] for s in spans[:n])]
    stored = [Period(START + at * SECOND, START + (at + long) * SECOND) for at, long in spans]
    due = allowing_for(stored, Period(START, START + 60 * SECOND), START)
    seconds = [START + n * SECOND for n in range((due - START).seconds)]
    stopped = [any(o.began <= at < o.ended + TIME_TO_RECONNECT for o in stored) for at in seconds]
    assert (stopped.count(False), stopped[-1]) == (60, False)


def test_a_slow_turn_gets_back_the_time_that_the_site_was_off():
    family = Family()
    family.wait(minutes=30)
    family.outage(hours=23)
    family.wait(hours=23, minutes=30)
    assert costs(family) == [(0, False)] * 2
    family.wait(seconds=21)
    assert family.state.seats[0].missed_turns == 1


def test_a_slow_deadline_that_passed_in_an_outage_leaves_a_day_but_only_once():
    family = Family(days=3)
    family.wait(days=3, hours=-1)
    family.outage(hours=2)
    family.run_jobs()
    assert family.state.deadline == Table.objects.get().deadline == family.clock.now() + DAY
    # A laptop that is on for four hours a day.
    for _ in range(5):
        family.wait(hours=4)
        family.outage(hours=20)
    family.wait(hours=4)
    assert family.state.turn == 0
    family.wait(minutes=2)
    assert family.state.turn == 1


@pytest.mark.parametrize("kind", ["own", "tournament", "quick"])
def test_no_clock_is_enforced_while_the_tunnel_is_down(monkeypatch, kind):
    game = Game(kind, **({"days": 1} if kind == "own" else {}))
    before = game.state
    monkeypatch.setattr(OBSERVED, "tunnel_problem", "Sign in.")
    for _ in range(3):
        game.clock.skip(86400)
        game.run_jobs()
    assert game.state == before


@pytest.mark.parametrize("kind", ["tournament", "quick", "listed"])
@pytest.mark.parametrize("off_for", [25 * SECOND, 12 * HOUR])
def test_a_game_that_never_rests_waits_for_its_players_after_an_outage_and_then_ends(kind, off_for):
    game = Game(kind)
    game.wait(seconds=10)
    game.outage(seconds=off_for.total_seconds())
    game.wait(seconds=off_for.total_seconds() + 100)
    assert (game.state.phase, costs(game)) == ("playing", [(0, False)] * 2)
    game.wait(hours=1)
    assert game.state.phase == "finished"


def test_a_no_show_has_thirty_seconds_of_the_sites_working_time(present):
    game = Game("tournament", clock=600)
    present.add(game.members[0].user.pk)
    game.wait(seconds=25)
    game.outage(seconds=10)
    game.wait(seconds=24)
    assert costs(game) == [(0, False)] * 2
    game.wait(seconds=2)
    assert costs(game) == [(0, False), (0, True)]


def test_nobody_is_a_no_show_while_redis_is_down(present, monkeypatch):
    game = Game("tournament", clock=600)
    monkeypatch.setattr(metrics.REDIS, "_is_up", False)
    game.wait(seconds=rounds.TIME_TO_ARRIVE.seconds + 5)
    assert costs(game) == [(0, False)] * 2


def test_a_quick_games_seat_is_kept_through_an_outage():
    game = Game("quick", deal=False)
    game.outage(minutes=5)
    game.wait(seconds=quick_games.TIME_TO_CONNECT.seconds)
    assert len(game.state.people) == 2


def test_a_rated_game_is_not_lost_in_a_week_when_the_site_was_off():
    game = Game("own", 1, "smart", undo="turn", hints=False, days=None)
    assert game.state.is_ladder_game
    game.outage(days=30)
    game.wait(days=6, hours=23)
    assert game.state.phase == "playing"
    game.wait(hours=2)
    assert game.state.phase == "finished"


@pytest.mark.parametrize("days", [400, -400])
@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_a_wrong_clock_neither_costs_a_turn_nor_puts_its_deadline_out_of_reach(
    days, plays_meanwhile
):
    family = Family()
    family.outage(days=days)
    family.wait(minutes=2)
    if plays_meanwhile:
        family.play_turn()
    family.outage(days=-days)
    family.wait(hours=23)
    assert costs(family) == [(0, False)] * 2
    assert not OutboxMessage.objects.filter(due_at__gt=family.clock.now() + 2 * DAY)
    family.wait(hours=2)
    assert family.state.seats[plays_meanwhile].missed_turns == 1


def test_a_turn_that_is_saved_just_after_the_clock_went_back_is_still_told_of_and_enforced():
    family = Family()
    family.outage(days=400)
    ahead = family.clock.time
    family.outage(days=-400)
    right, family.clock.time = family.clock.time, ahead
    family.play_turn()
    family.clock.time = right
    outages.record(None, family.clock)
    family.wait(minutes=2)
    assert not OutboxMessage.objects.filter(consumer="tell_of_a_turn")
    assert costs(family) == [(0, False)] * 2
    family.wait(hours=25)
    assert family.state.seats[1].missed_turns == 1


def test_a_laptop_that_is_off_each_night_shows_the_true_deadline_and_still_gives_the_spare_day():
    family = Family()
    first = family.state.deadline
    family.wait(hours=12)
    family.outage(hours=8)
    family.run_jobs()
    assert family.state.deadline == first + 8 * HOUR + TIME_TO_RECONNECT
    family.wait(hours=7)
    family.outage(hours=8)
    family.run_jobs()
    assert family.state.deadline == family.clock.now() + DAY


def test_smart_can_stand_in_for_a_staller_after_the_clock_has_been_set_back():
    family = Family(days=None)
    family.outage(days=400)
    family.play_turn()
    family.outage(days=-400)
    family.send(0, "stand_in", seat=1)
    assert family.state.seats[1].has_stand_in


@pytest.mark.parametrize("is_anyone_here", [True, False])
def test_with_the_tunnel_down_a_round_is_seated_only_if_someone_is_here(
    monkeypatch, is_anyone_here
):
    game = Game("tournament")
    Tournament.objects.update(rounds=2)
    rounds.end_round(game.tournament, game.organizer, 1, game.clock)
    monkeypatch.setattr(OBSERVED, "tunnel_problem", "The line is dead.")
    monkeypatch.setattr("game.services.presence.online", lambda: {1} if is_anyone_here else set())
    game.clock.skip(60)
    rounds.seat_due(game.clock)
    game.tournament.refresh_from_db()
    assert game.tournament.round == 1 + is_anyone_here


def test_a_turn_that_spans_a_restart_and_then_a_jump_of_the_clock_is_not_lost():
    family = Family()
    family.outage(seconds=10)
    UPTIME.note_trouble(family.clock.now())
    family.clock.time += 400 * DAY
    # The job that enforces deadlines gets there before the one that stores the outage.
    family.run_jobs()
    outages.keep_record(family.clock)
    family.wait(hours=23)
    assert costs(family) == [(0, False)] * 2


@pytest.mark.parametrize("is_noticed_at_once", [True, False])
@pytest.mark.parametrize("after_a_restart", [True, False])
@pytest.mark.parametrize("during", ["SELECT", "UPDATE"])
def test_a_jump_of_the_clock_while_the_record_is_being_written_costs_no_turn(
    during, after_a_restart, is_noticed_at_once, monkeypatch
):
    monkeypatch.setattr(outages, "_last_heartbeat", None)
    family = Family()
    outages.record(None, family.clock)
    family.clock.time += 2 * outages.HEARTBEAT_EVERY
    UPTIME.note_awake(jumps_at := family.clock.now())
    if after_a_restart:
        UPTIME.note_trouble(jumps_at - SECOND)

    def jump(execute, statement, *rest):
        if statement.startswith(during) and family.clock.now() == jumps_at:
            family.clock.time += 400 * DAY
            if is_noticed_at_once:
                UPTIME.note_awake(family.clock.now())
        return execute(statement, *rest)

    with connection.execute_wrapper(jump):
        outages.keep_record(family.clock)
    assert family.clock.now() > jumps_at
    UPTIME.note_awake(family.clock.now())
    outages.keep_record(family.clock)
    assert not UPTIME.is_in_trouble(family.clock.now())
    family.run_jobs()
    assert costs(family) == [(0, False)] * 2


@pytest.mark.parametrize("is_serving", [True, False])
def test_a_clock_that_is_far_ahead_makes_nothing_old(is_serving):
    family, browsing = Family(deal=False), Member("Li")
    outages.record(None, family.clock)
    if is_serving:
        family.outage(days=400)
    with time_machine.travel(timezone.now() + 400 * DAY):
        assert cleanup.tidy() == (0, 0)
        assert browsing.client.get("/account").status_code == 200
    assert Session.objects.count() == 3


def test_after_a_year_of_working_only_guests_with_games_stay_signed_in():
    family, registered, _idle = Family(), Member("Li"), Member("Omar")
    User.objects.filter(pk=registered.user.pk).update(is_guest=False)
    with time_machine.travel(timezone.now() + 400 * DAY):
        Heartbeat.objects.create(worked_at=timezone.now())
        assert cleanup.tidy() == (0, 1)
        assert Session.objects.count() == 2
        assert family.members[0].client.get("/account").status_code == 200


def test_what_was_timed_by_a_clock_that_ran_ahead_does_not_last_for_a_year():
    family = Family()
    with time_machine.travel(timezone.now() + 400 * DAY):
        family.outage(days=400)
        Eviction.objects.create(user_id=1)
        limits.WRONG_PASSWORDS.add("someone")
    family.outage(days=-400)
    with time_machine.travel(timezone.now() + HOUR):
        assert (Eviction.recent(), limits.WRONG_PASSWORDS.add("someone").uses) == ({}, 1)


@pytest.mark.parametrize("days", [400, -400])
def test_a_backup_is_due_and_kept_whichever_way_the_clock_has_jumped(
    monkeypatch, settings, tmp_path, days
):
    def back_up():
        with backup_folder.next_file("daily") as file:
            file.touch()
        made.append(file)

    settings.DATA_DIR, made, clock = tmp_path, [], Family().clock
    monkeypatch.setattr(periodic, "JOBS", {"backup": periodic.Job(back_up, DAY)})
    for day in [*range(8), days, 9, 10]:
        clock.time = START + day * DAY
        with time_machine.travel(clock.time):
            periodic.run_due(clock)
            assert backup_folder.files()[0] == made[-1]
    assert (len(made), len(backup_folder.files())) == (11, 7)


def test_work_that_keeps_failing_is_shown_until_it_works(admin_client, monkeypatch):
    def handle(message, clock):
        assert is_mended

    is_mended = False
    monkeypatch.setitem(outbox.CONSUMERS, "broken", outbox.Consumer("match_began", handle))
    family = Family()
    family.wait(seconds=1)
    assert failures.failing() == []
    family.wait(seconds=20)
    assert f"broken for table {family.table.pk}" in admin_client.get("/admin/").text
    assert metrics.FAILING_WORK.collect()[0].samples[0].value == 1
    is_mended = True
    family.wait(minutes=1)
    assert "Background work" not in admin_client.get("/admin/").text


def test_when_nothing_can_be_saved_pages_open_and_the_admin_is_told(admin_client):
    game = Game("tournament")
    client, club = game.members[0].client, game.club.get_absolute_url()
    pages = ["/", "/history", "/profile", "/lobby", "/daily", club]
    pages += [game.tournament.get_absolute_url(), game.table.get_absolute_url()]
    connection.cursor().execute("PRAGMA query_only = ON")
    try:
        assert {client.get(page).status_code for page in pages} == {200}
        assert "Saving games" in admin_client.get("/admin/").text
        assert UPTIME.is_in_trouble(game.clock.now())
    finally:
        connection.cursor().execute("PRAGMA query_only = OFF")
    outages.keep_record(game.clock)
    assert "Saving games" not in admin_client.get("/admin/").text
