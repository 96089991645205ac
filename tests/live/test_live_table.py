"""Clocks, absence and computers at an open table, with the time passed in."""

from datetime import datetime

import pytest

from game.common.errors import RefusedError
from game.live import viewers
from game.live.viewers import GRACE
from tests.support.in_process import Process, dealt

pytestmark = pytest.mark.django_db(transaction=True)


async def test_a_turn_runs_out_at_its_deadline_and_not_before():
    process, host, friend = await dealt("human", "human", clock=30, pace="instant")
    await process.clock.advance(29.9)
    assert (host.state["turn"], host.state["seats"][0]["missed_turns"]) == (0, 0)
    await process.clock.advance(0.1)
    assert host.state["seats"][0]["missed_turns"] == 1
    assert friend.state["legal"] or friend.state["result"]


async def test_a_clock_rests_with_no_player_there_and_the_first_one_back_gets_ten_seconds():
    process, host, _ = await dealt("human", "human", clock=30)
    restarted = Process(process.stored, type(process.clock)())
    watcher = await restarted.join()
    await restarted.clock.advance(3600)
    assert watcher.state["seats"][0]["missed_turns"] == 0

    await restarted.join(host.user_id)
    await restarted.clock.advance(9.9)
    assert watcher.state["seats"][0]["missed_turns"] == 0
    await restarted.clock.advance(0.1)
    assert watcher.state["seats"][0]["missed_turns"] == 1


async def test_a_reload_is_no_absence_and_smart_may_stand_in_a_minute_after_a_real_one():
    process, host, friend = await dealt("human", "human")
    friend.leave()
    await process.clock.advance(2.9)
    friend = await process.join(friend.user_id)
    await process.clock.advance(10)
    assert [frame["present"] for frame in host.frames if frame["type"] == "company"][-1] == [0, 1]

    friend.leave()
    await process.clock.advance(3)
    assert host.latest("company")["present"] == [0]
    await process.clock.advance(59.9)
    with pytest.raises(RefusedError, match="a minute"):
        await host.do("stand_in", seat=1)
    assert not process.table.activity_frames_expired
    await process.clock.advance(0.1)
    assert process.table.activity_frames_expired
    assert (await host.do("stand_in", seat=1))["seats"][1]["stand_in"]


async def test_a_computer_pauses_for_its_pace_before_each_play():
    process, host = await dealt("human", "smart", pace="relaxed")
    version = (await host.do("end"))["version"]
    await process.clock.advance(1.5)
    assert host.state["version"] == version
    await process.clock.advance(0.1)
    assert host.state["version"] == version + 1


async def test_another_process_steps_in_for_a_computer_only_after_three_more_seconds():
    process, host = await dealt("human", "smart", pace="fast")
    other = Process(process.stored, type(process.clock)())
    other.clock.time = process.clock.time
    watcher = await other.join()
    version = (await host.do("end"))["version"]
    await other.table.receive(process.published[-1])
    await other.clock.advance(3.3)
    assert watcher.state["version"] == version
    await other.clock.advance(0.1)
    assert watcher.state["version"] == version + 1


async def test_a_table_is_idle_half_a_minute_after_its_last_viewer_leaves():
    process, host = await dealt("human", "smart")
    await process.clock.advance(100)
    host.leave()
    await process.clock.advance(30)
    assert not process.table.is_idle
    await process.clock.advance(0.1)
    assert process.table.is_idle


async def test_a_spectator_joining_a_crowd_costs_the_same_as_joining_a_few(monkeypatch):
    process, *_ = await dealt("human", "human")
    updated, update = [], viewers.Viewers._update
    monkeypatch.setattr(viewers.Viewers, "_update", lambda *a: updated.append(a[1]) or update(*a))
    for user_id in range(1000, 1030):
        updated.clear()
        assert [await process.join(user_id)] == updated


async def test_a_command_from_an_earlier_round_is_still_known_after_loading_from_a_checkpoint():
    process, host = await dealt("human", "easy", rules={"scoring": "chips"}, pace="instant")
    first = {"type": "end", "id": "first", "version": host.state["version"]}
    await host.do(first)
    await host.do("pace", pace="fast", id="faster")
    await host.do("pace", pace="instant")
    while await process.clock.advance(1) or host.state["phase"] == "playing":
        await host.do(host.state["legal"][0])
    version = (await host.do("next"))["version"]

    for command in (first, {"type": "pace", "pace": "fast", "id": "faster"}):
        again = await Process(process.stored, process.clock).join(host.user_id)
        assert (await again.do(command))["version"] == version


async def test_the_first_player_back_is_shown_the_time_that_they_really_have():
    process, host, friend = await dealt("human", "human", clock=30)
    for viewer in (host, friend):
        viewer.leave()
    await process.clock.advance(600)
    back = await process.join(host.user_id)
    assert datetime.fromisoformat(back.state["deadline"]) == process.clock.now() + GRACE


async def test_the_hosts_role_goes_only_to_someone_who_is_here():
    process, host, away, here = await dealt("human", "human", "human")
    away.leave()
    await process.clock.advance(5)
    with pytest.raises(RefusedError, match="away"):
        await host.do("host", seat=1)
    await host.do("leave")
    assert here.state["host"] == 2


async def test_smart_is_no_longer_offered_the_moment_that_a_stalling_player_plays():
    process, host, friend = await dealt("human", "human")
    await process.clock.advance(121)
    await process.table.send_activity()
    assert friend.latest("company")["overdue"] == [0]
    await host.do("end")
    assert friend.latest("company")["overdue"] == []
