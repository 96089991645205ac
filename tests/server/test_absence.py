"""People come and go: presence, nudges, stand-ins and the clock."""

import asyncio
import json
import signal
import socket
import struct
from datetime import UTC, datetime, timedelta

from tests.support.line import Line
from tests.support.player import Player, position
from tests.support.site import QUICK_RECONNECTION, Site, patched
from tests.support.visitor import Visitor, table_id
from tests.support.waiting import until


async def sees_present(player, *seats, seconds=20):
    await player.until_told("company", lambda frame: frame["present"] == list(seats), seconds)


def entries(site, code):
    query = "SELECT entry ->> 'type' FROM game_logrow WHERE table_id = ? ORDER BY version"
    return [kind for (kind,) in site.sql(query, table_id(site, code))]


async def test_a_connection_that_is_reset_just_after_a_move_disturbs_nobody(own_site):
    host, friend = await own_site.game(["human", "human"])
    await sees_present(friend, 0, 1)
    # Stopped, the server finds the move and the reset waiting together.
    own_site.process.send_signal(signal.SIGSTOP)
    await host.socket.send(json.dumps({"type": "end", "id": "1", "version": host.state["version"]}))
    line = host.socket.transport
    no_goodbye = struct.pack("ii", 1, 0)
    line.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_goodbye)
    line.abort()
    await host.socket.wait_closed()
    own_site.process.send_signal(signal.SIGCONT)

    await friend.until(lambda state: state["turn"] == 1)
    await sees_present(friend, 1)
    assert own_site.take_log() == ""


async def test_one_of_two_tabs_keeps_a_player_present_and_the_home_page_does_not(site):
    rosa = await Visitor.guest(site)
    code = await rosa.table(["human", "human", "human"])
    tabs = [await rosa.connect(code), await rosa.connect(code)]
    friend, marker = [await site.connect(code, await site.guest()) for _ in range(2)]
    await friend.do("sit")
    await marker.do("sit")
    await sees_present(friend, 0, 1, 2)

    # Whoever leaves later is missed later, so by then the first tab has been counted out.
    await tabs[0].close()
    await marker.close()
    await sees_present(friend, 0, 1)
    await tabs[1].close()
    await rosa.get("/")
    await sees_present(friend, 1)
    assert friend.state["version"] == 3


async def test_a_socket_that_dies_without_closing_shows_as_away(site):
    host, friend = await site.game(["human", "human"])
    async with Line(site) as line:
        line.port = int(line.url.rpartition(":")[2])
        await Player.connect(line, host.code, friend.token)
        await friend.close()
        line.go_dead()
        await sees_present(host, 0, seconds=40)


async def test_smart_is_not_let_play_for_someone_who_has_only_just_gone(site):
    host, friend = await site.game(["human", "human"])
    assert await friend.refusal("stand_in", seat=0) == "forbidden"
    await host.close()
    await sees_present(friend, 1)
    assert "Give them a minute" in (await friend.ask("stand_in", seat=0))["message"]
    assert friend.latest("company")["overdue"] == []


async def test_the_others_go_on_without_someone_who_walks_away_and_the_seat_comes_back(quick_site):
    site = quick_site
    host, friend = await site.game(["human", "human"])
    await host.close()
    await friend.until_told("company", lambda frame: frame["overdue"] == [0])
    await friend.do("stand_in", seat=0)
    state = await friend.until(lambda state: state["legal"])
    assert (state["host"], state["seats"][0]["name"]) == (1, "Player 1")

    host = await site.connect(host.code, host.token)
    assert (host.state["you"], host.state["seats"][0]["kind"]) == (0, "smart")
    assert [host.state["seats"][0][name] for name in ("stand_in_by", "stand_in_turns")] == [1, 1]
    hand = (await host.do("sit"))["hand"]
    await friend.do("end")
    assert (await host.until(lambda state: state["legal"]))["hand"] == hand


async def test_when_the_host_closes_the_waiting_room_a_friend_takes_over_and_deals(site):
    token = await site.guest("Host")
    code = await site.table(token, ["human", "human", "smart"])
    host, friend = await site.connect(code, token), await site.connect(code, await site.guest())
    await friend.do("sit")
    await host.close()
    await sees_present(friend, 1)
    await friend.do("host", seat=1)
    assert (await friend.do("start"))["phase"] == "playing"
    assert (await site.connect(code, token)).state["you"] == 0


async def test_a_nudge_reaches_whoever_the_game_waits_for(site):
    host, friend = await site.game(["human", "human"])
    assert await host.refusal("nudge", seat=1) == "illegal"
    version = (await friend.do("nudge", seat=0))["version"]
    (line,) = (await host.until_told("chat"))["lines"]
    assert (line["seat"], line["nudged"], version) == (1, 0, host.state["version"])


async def test_a_play_at_the_instant_the_clock_runs_out_is_applied_or_refused_and_says_which(site):
    async def race(offset):
        host, friend = await site.game(["human", "human"], clock=5)
        dealt = host.state
        moment = datetime.fromisoformat(dealt["deadline"]) + timedelta(milliseconds=offset)
        await asyncio.sleep((moment - datetime.now(UTC)).total_seconds())
        answer = await host.ask("end", version=dealt["version"])
        await friend.until(lambda state: state["legal"])
        first = entries(site, host.code)[dealt["version"]]
        if answer["type"] == "state":
            assert (first, answer["seats"][0]["missed_turns"]) == ("acted", 0)
        else:
            assert (first, "Your time ran out" in answer["message"]) == ("timed_out", True)
        assert friend.state["stock"] == dealt["stock"] - 1
        return first

    outcomes = await asyncio.gather(*map(race, (-2000, -5, -2, -1, 0, 1, 2, 5, 2000)))
    assert (outcomes[0], outcomes[-1]) == ("acted", "timed_out")


async def test_a_deadline_outlives_a_restart_but_waits_for_the_players_to_return(tmp_path):
    async with Site(tmp_path, command=patched(QUICK_RECONNECTION)) as site:
        _, friend = await site.game(["human", "human"], clock=5)
        resting, _ = await site.game(["human", "human"], clock=5)
        await site.restart()
        await until(lambda: "extended" in entries(site, friend.code))
        watcher = await site.connect(resting.code)
        returned = datetime.now(UTC)
        friend = await site.connect(friend.code, friend.token)
        shown = datetime.fromisoformat(friend.state["deadline"])
        assert shown - returned >= timedelta(seconds=5)
        await friend.until(lambda state: state["legal"])
        assert datetime.now(UTC) >= shown
        assert watcher.state["turn"] == 0


async def test_spectators_and_admins_come_and_go_and_change_nothing(site):
    host, _ = await site.game(["human", "human"])
    before, admin = position(host.state), await Visitor.staff(site)
    for visit in (
        site.connect(host.code),
        admin.connect(host.code),
        admin.connect(f"{host.code}/hands"),
    ):
        visitor = await visit
        assert (visitor.state["you"], visitor.state["hand"]) == (None, [])
        await visitor.close()
    assert position((await site.connect(host.code, host.token)).state) == before
    assert (await host.do("end", version=before["version"]))["turn"] == 1
