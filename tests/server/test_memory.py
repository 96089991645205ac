"""A full collection stops every table, so it is made only when there is something to gain."""

import gc
import signal
import sys
import weakref

import pytest

from game.server import garbage_collection
from tests.support.player import play_round
from tests.support.site import COMMAND, Site
from tests.support.waiting import until

# The usual command, which on a signal tells which kinds of object only a collection could free.
TELL_GARBAGE = f"""
import gc, runpy, signal
def tell(*_):
    gc.collect()
    print("Garbage:", *{{type(each).__name__ for each in gc.garbage}}, flush=True)
def begin(*_):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    print("Watching", flush=True)
signal.signal(signal.SIGUSR1, begin)
signal.signal(signal.SIGUSR2, tell)
runpy.run_path({COMMAND[1]!r}, run_name="__main__")
"""
GROW = f"""
import gc, runpy, signal, sys
def tell(phase, details):
    if details["generation"] == 2:
        print("Collected by", sys._getframe(1).f_code.co_name, flush=True)
def grow(*_):
    grow.held = [[] for _ in range(sys.getallocatedblocks())]
    gc.callbacks.append(tell)
signal.signal(signal.SIGUSR1, grow)
runpy.run_path({COMMAND[1]!r}, run_name="__main__")
"""


class Knot:
    def __init__(self):
        self.itself = self


def full_collections():
    return gc.get_stats()[2]["collections"]


def enough_to_grow():
    return [[] for _ in range(sys.getallocatedblocks() // 2)]


@pytest.fixture
def in_charge(monkeypatch):
    usual = gc.get_threshold()
    monkeypatch.setattr(garbage_collection, "repeat", lambda *_: None)
    garbage_collection.take_over()
    yield garbage_collection.Collector()
    gc.set_threshold(*usual)


def test_objects_that_live_a_while_and_are_freed_cause_no_full_collection(in_charge):
    before = full_collections()
    for _ in range(3):
        assert enough_to_grow()
        in_charge.collect_if_grown()
    assert full_collections() == before


def test_old_garbage_is_collected_once_memory_has_grown(in_charge):
    knot = Knot()
    gc.collect(1)
    knot = weakref.ref(knot)
    in_charge.collect_if_grown()
    assert knot()

    _held = enough_to_grow()
    in_charge.collect_if_grown()
    assert knot() is None
    before = full_collections()
    in_charge.collect_if_grown()
    assert full_collections() == before


def test_growth_counts_from_when_memory_was_lowest(in_charge):
    held = enough_to_grow()
    in_charge.collect_if_grown()
    held.clear()
    in_charge.collect_if_grown()
    before = full_collections()
    held += enough_to_grow()
    in_charge.collect_if_grown()
    assert full_collections() == before + 1


async def test_the_server_takes_charge_and_collects_as_it_grows(tmp_path):
    async with Site(tmp_path, command=(sys.executable, "-c", GROW)) as site:
        # Once this is answered, the collector has begun.
        await site.guest()
        site.process.send_signal(signal.SIGUSR1)
        assert await until(lambda: "Collected by collect_if_grown" in site.output)


async def test_players_who_come_play_and_go_leave_nothing_for_the_collector(tmp_path):
    async with Site(tmp_path, command=(sys.executable, "-c", TELL_GARBAGE)) as site:
        host, friend = await site.game(["human", "human"])
        site.process.send_signal(signal.SIGUSR1)
        await until(lambda: "Watching" in site.output)
        await play_round(host, await site.connect(host.code, friend.token))
        await site.hang_up()
        # Daphne lets go of closed sockets once a second, and presence lingers for longer.
        watcher = await site.connect(host.code)
        await watcher.until_told("company", lambda frame: not frame["present"])
        site.process.send_signal(signal.SIGUSR2)
        await until(lambda: "Garbage:" in site.output)
        kinds = site.output.partition("Garbage:")[2].split()
        assert not {"Socket", "HTTPChannel", "TableConsumer", "TableState"}.intersection(kinds)
