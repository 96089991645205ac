"""Clocks, stand-ins, the host's powers and stopping early, as the judge and the log decide them."""

from datetime import timedelta

import msgspec
import pytest

from game.common.errors import RefusedError
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS
from game.table import autoplay
from game.table.entries import Dealt, Stopped
from game.table.reducer import replay
from tests.support.tables import PaperTable


def dealt(*kinds, rules=None, **settings):
    table = PaperTable(*kinds, rules=Rules(first="host", **(rules or {})), **settings)
    table.send(0, "start")
    return table


def refusal(table, user, command, **fields):
    with pytest.raises(RefusedError) as raised:
        table.send(user, command, **fields)
    return raised.value


def time_out(table):
    table.append(autoplay.out_of_time(table.state, table.identity.secret))


def test_the_clock_runs_from_the_start_of_a_turn_whatever_is_played_or_undone():
    table = PaperTable("human", "human", clock=30).deal("KS 2C 3C 4C 5C 6C 7C", "")
    began = table.now
    table.now += timedelta(seconds=20)
    table.send(0, "play", card="KS", to="NE")
    table.send(0, "undo")
    assert table.state.deadline == began + timedelta(seconds=30)
    table.send(0, "end")
    assert table.state.deadline == replay(table.rows).deadline == began + timedelta(seconds=50)


def test_without_a_clock_or_on_a_computers_turn_there_is_no_deadline():
    assert dealt("human", "human").state.deadline is None
    table = dealt("human", "smart", clock=30)
    table.send(0, "end")
    assert table.state.deadline is None


def test_smart_plays_a_turn_that_runs_out_and_keeps_the_seat_after_two_in_a_row():
    table = dealt("human", "human", clock=30)
    for kind in ("human", "smart"):
        time_out(table)
        assert table.frame(0)["legal"] == []
        assert "time ran out" in str(refusal(table, 0, "end"))
        table.run_computers()
        assert (table.state.turn, table.state.seats[0].kind) == (1, kind)
        table.send(1, "end")
    assert (table.state.host, table.frame(0)["seats"][0]["stand_in"]) == (1, True)
    assert "Take your seat back" in str(refusal(table, 0, "end"))
    table.send(0, "sit")
    table.send(0, "end")


def test_playing_in_between_makes_two_missed_turns_not_in_a_row():
    table = dealt("human", "human", clock=30)
    time_out(table)
    table.run_computers()
    for seat in (1, 0, 1):
        table.send(seat, "end")
    time_out(table)
    assert table.state.seats[0].kind == "human"


def test_coming_back_does_not_win_back_a_turn_that_has_run_out():
    table = dealt("human", "human", clock=30)
    time_out(table)
    table.run_computers()
    table.send(1, "end")
    time_out(table)
    table.send(0, "sit")
    assert refusal(table, 0, "end").code == "not_your_turn"
    assert table.state.computer_to_play == "smart"


def test_with_a_clock_nobody_holds_up_the_next_round():
    table = dealt("human", "human", rules={"scoring": "penalty", "target": 500}, clock=5)
    table.play_round()
    assert table.state.deadline == table.now + timedelta(seconds=20)
    assert isinstance(autoplay.out_of_time(table.state, "fixed"), Dealt)


def test_someone_who_is_here_keeps_their_seat_until_they_have_stalled_two_minutes():
    table = dealt("human", "human", "human")
    table.now += timedelta(seconds=119)
    assert refusal(table, 1, "stand_in", seat=0).code == "forbidden"
    table.now += timedelta(seconds=1)
    assert refusal(table, 1, "stand_in", seat=2).code == "forbidden"
    table.send(1, "stand_in", seat=0)
    assert table.state.computer_to_play == "smart"


def test_a_stand_in_does_not_hold_up_the_next_round():
    table = dealt("human", "human", rules={"scoring": "penalty", "target": 500}).play_round()
    table.send(0, "next")
    table.away = {1: table.now}
    table.now += timedelta(seconds=59)
    assert refusal(table, 0, "stand_in", seat=1).code == "forbidden"
    table.now += timedelta(seconds=1)
    table.send(0, "stand_in", seat=1)
    assert isinstance(table.step_by_itself(), Dealt)


def test_the_hosts_role_is_given_or_taken_only_in_the_hosts_absence():
    table = PaperTable("human", "human", "smart")
    assert refusal(table, 1, "host", seat=1).code == "forbidden"
    assert refusal(table, 0, "host", seat=2).code == "illegal"
    table.send(0, "host", seat=1)
    table.away = {1: table.now}
    table.send(0, "host", seat=0)
    assert table.state.host == 0


def test_new_rules_must_leave_room_for_everyone_seated():
    table = PaperTable(*["human"] * 5)
    assert "At most 4" in str(refusal(table, 0, "configure", rules={"hand_size": 10}))
    table.send(0, "configure", rules={"jokers": True}, clock=60)
    table.send(0, "start")
    assert (table.state.match.rules.jokers, table.frame(0)["clock"]) == (True, 60)
    assert refusal(table, 0, "configure").code == "illegal"


def test_a_first_round_that_an_old_log_stopped_still_goes_to_the_lowest_hand():
    table = PaperTable("human", "human").deal("KS 2C 3C 4C 5C 6C 7C / 2D 3D 4D 5D 6D 7D 8D", "")
    table.append(msgspec.json.decode('{"type": "stopped"}', type=Stopped))
    frame = table.frame(0)
    assert (frame["phase"], frame["winners"], frame["ended_early"]) == ("finished", [1], "stopped")
    assert frame["result"]["points"] == [16, 7]


@pytest.mark.parametrize(
    "scoring", [s for s, system in SYSTEMS.items() if not system.has_one_round]
)
def test_stopping_later_goes_by_the_rounds_that_were_finished(scoring):
    table = dealt("human", "smart", "easy", rules={"scoring": scoring, "target": 900}).play_round()
    (winner,), totals = table.state.match.results[0].winners, table.state.match.totals
    table.send(0, "next")
    table.send(0, "stop")
    assert (table.state.winners, table.state.match.totals) == ((winner,), totals)
    assert table.frame(0)["shown_hands"] is None
    assert replay(table.rows) == table.state
