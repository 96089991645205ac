"""A slow game on real servers, with a push service that decrypts every notice."""

import asyncio

import pytest

from tests.support.cluster import running_cluster
from tests.support.moving_clock import MovingClock
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.waiting import until


@pytest.fixture
def clock(tmp_path):
    return MovingClock(tmp_path)


@pytest.fixture
async def slow_site(tmp_path, clock, push_service):
    variables = {"KINGS_CORNER_PUSH_ORIGINS": f" {push_service.origin}/, https://push.example.org"}
    async with Site(tmp_path, command=clock.command, **variables) as site:
        yield site


async def visit(person, code, *commands):
    player = await person.connect(code)
    for command in commands:
        await player.do(command)
    await player.close()
    return player.state


async def take_turn(person, code):
    player = await person.connect(code)
    while player.state["legal"]:
        await player.do(player.state["legal"][0])
    await person.post(f"/api/tables/{code}/seen", json={"version": player.state["version"]})
    await player.close()
    return player.state


async def test_three_people_who_are_never_online_together_play_a_match(
    slow_site, clock, push_service
):
    site = slow_site
    people = [await Visitor.guest(site, name) for name in ("Rosa", "Sam", "Li")]
    phones = [await push_service.subscribe(person) for person in people]
    rules = {"first": "host", "scoring": "chips", "rounds": 2, "hand_size": 9}
    code = await people[0].table(["human"] * 3, days=1, rules=rules)
    site.fix_secret(code, "fixed")

    async def told(number, title):
        await until(lambda: phones[number].notices)
        notice = phones[number].notices.pop()
        assert (notice["title"], notice["url"]) == (title, f"{site.url}/t/{code}")
        assert [phone.notices for phone in phones] == [[], [], []]
        # A kill before the site has noted the delivery would have it sent again.
        await until(lambda: not site.sql("SELECT 1 FROM game_notice WHERE due_at IS NOT NULL"))

    for number, name in ((1, "Sam"), (2, "Li")):
        await visit(people[number], code, "sit")
        clock.skip(minutes=1)
        await told(0, f"{name} has joined")
    await visit(people[0], code, "start")
    state = await take_turn(people[0], code)

    # Killed before Sam has been told.
    await site.restart()
    clock.skip(minutes=1)
    await told(1, "Your turn")

    # Off until after his deadline, which is extended.
    site.kill()
    clock.skip_to(state["deadline"], hours=3)
    await site.start()

    async def moved_on():
        (listed,) = (await people[1].get("/api/tables")).json()["tables"]
        return listed["deadline"] != state["deadline"] and listed

    extended = await until(moved_on)
    assert extended["your_turn"]

    # He misses the new one.
    clock.skip_to(extended["deadline"], minutes=-5)
    await told(1, "Your time is running out")
    clock.skip(minutes=6)
    await until(lambda: site.sql("SELECT waiting_for FROM game_table") == [("[2]",)])
    clock.skip(minutes=1)
    await told(2, "Your turn")
    state = await take_turn(people[2], code)
    assert [seat["missed_turns"] for seat in state["seats"]] == [0, 1, 0]

    while state["phase"] != "finished":
        if state["phase"] == "scored":
            await site.restart()
            clock.skip(seconds=10)
            await until(lambda: site.sql("SELECT count(*) FROM game_round") == [(2,)])
            state = await visit(people[0], code)
            clock.skip(minutes=1)
            await told(state["turn"], "Your turn")
        last = state["turn"]
        state = await take_turn(people[last], code)

    assert len(state["results"]) == 2
    clock.skip(minutes=1)
    others = [phone for number, phone in enumerate(phones) if number != last]
    await until(lambda: all(phone.notices for phone in others))
    assert [[notice["kind"] for notice in phone.notices] for phone in others] == [["result"]] * 2
    assert (phones[last].notices, site.take_log()) == ([], "")


async def test_a_push_service_that_hangs_delays_no_move_and_a_kill_meanwhile_loses_no_notice(
    slow_site, clock, push_service
):
    rosa = await Visitor.guest(slow_site)
    phone = await push_service.subscribe(rosa)
    phone.may_answer.clear()
    phone.statuses = [500]
    code = await rosa.table(["human", "easy"], days=1)
    await visit(rosa, code, "start")
    clock.skip(minutes=1)
    await until(lambda: phone.requests)
    (other,) = await slow_site.game(["human", "easy"])
    await other.do("end")
    assert (len(phone.requests), phone.notices) == (1, [])

    await slow_site.restart()
    phone.may_answer.set()
    clock.skip(minutes=1)
    await until(lambda: phone.titles == ["Your turn"])


async def test_two_processes_send_each_notice_once_and_know_who_is_at_either(
    tmp_path, clock, push_service
):
    variables = {"command": clock.command, "KINGS_CORNER_PUSH_ORIGINS": push_service.origin}
    async with running_cluster(tmp_path, **variables) as cluster:
        people = [await Visitor.guest(cluster.sites[number % 2]) for number in range(24)]
        phones = [await push_service.subscribe(person) for person in people]

        async def slow_game(person):
            await visit(person, await person.table(["human", "easy"], days=1), "start")

        await asyncio.gather(*map(slow_game, people[2:]))
        live = await people[0].table(["human", "human"])
        players = [await person.connect(live) for person in people[:2]]
        await players[1].do("sit")
        await players[0].do("start")
        await players[0].until_told("company", lambda frame: len(frame["present"]) == 2)
        await players[1].until_told("company", lambda frame: frame["reachable"] == [0, 1])
        clock.skip(minutes=1)
        await until(lambda: all(phone.notices for phone in phones[2:]))
        await until(lambda: not cluster.sql("SELECT 1 FROM game_notice WHERE due_at IS NOT NULL"))
        assert [len(phone.requests) for phone in phones] == [0, 0, *[1] * 22]

        await players[0].close()
        await players[1].until_told("company", lambda frame: frame["present"] == [1])
        clock.skip(seconds=10)
        await until(lambda: phones[0].titles == ["Your turn"])
        assert [site.take_log() for site in cluster.sites] == ["", ""]
