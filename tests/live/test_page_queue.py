"""Pages are worked on one at a time, and nobody's many requests hold up anyone else's."""

import asyncio

import pytest

from game.live import page_queue
from game.live.page_queue import PageQueue


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 60)
    return PageQueue()


async def order_of(queue, *requests):
    """Each is an address and a visitor, as in "a1"."""
    served = []

    async def ask(who):
        async with queue.turn(*who):
            served.append(who)
            await asyncio.sleep(0)
            assert served[-1] is who

    await asyncio.gather(*map(ask, requests))
    return " ".join(served)


async def test_addresses_take_turns_and_so_do_the_people_at_one(queue):
    assert await order_of(queue, "a1", "a1", "a1", "a1", "a2", "b1", "b1") == "a1 a1 b1 a2 b1 a1 a1"


async def test_a_page_that_waits_lets_the_next_start_but_one_address_never_takes_every_thread(
    monkeypatch,
):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0.001)
    queue, started, forever = PageQueue(), [], asyncio.Event()

    async def wait_for_ever():
        async with queue.turn("a", 1):
            started.append(1)
            await forever.wait()

    waiting = [asyncio.create_task(wait_for_ever()) for _ in range(page_queue.MOST_AT_ONCE)]
    while len(started) < page_queue.MOST_AT_ONCE_FOR_AN_ADDRESS:
        await asyncio.sleep(0.001)
    assert await order_of(queue, "b1", "b1") == "b1 b1"
    assert len(started) == page_queue.MOST_AT_ONCE_FOR_AN_ADDRESS
    forever.set()
    await asyncio.gather(*waiting)


@pytest.mark.parametrize("steps", [1, 2, 3])
async def test_a_request_that_is_given_up_at_any_moment_blocks_nothing(queue, steps):
    given_up = asyncio.create_task(order_of(queue, "a1", "a1", "a1"))
    for _ in range(steps):
        await asyncio.sleep(0)
    given_up.cancel()
    async with asyncio.timeout(10):
        assert await order_of(queue, "a1") == "a1"


async def test_a_page_lets_a_move_be_saved_first(queue):
    queue.move_being_saved = asyncio.get_running_loop().create_future()
    page = asyncio.create_task(order_of(queue, "a1"))
    for _ in range(20):
        await asyncio.sleep(0)
    assert not page.done()
    queue.move_being_saved.set_result(None)
    assert await page == "a1"
