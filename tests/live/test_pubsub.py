import asyncio
from contextlib import suppress

from channels.layers import InMemoryChannelLayer

from game.common import metrics
from game.live import pubsub
from game.live.presence import Presence
from tests.support.waiting import until

made = []


class FirstTwoAreBroken(InMemoryChannelLayer):
    """The first lets a cancellation out, and the second times out. None closes when asked to."""

    def __init__(self):
        super().__init__()
        made.append(self)

    async def new_channel(self):
        if self is made[0]:
            raise asyncio.CancelledError
        return await super().new_channel()

    async def receive(self, channel):
        if self is made[1]:
            raise TimeoutError
        return await super().receive(channel)

    async def flush(self):
        for _ in range(2):
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
        raise TimeoutError


async def test_a_process_hears_again_after_a_layer_that_cannot_be_reset(settings, monkeypatch):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.FirstTwoAreBroken"}}
    tasks = []
    monkeypatch.setattr(pubsub, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(pubsub, "spawn", lambda work: tasks.append(asyncio.create_task(work)))
    pubsub.TablePubSub([], Presence(print), print, print).start()
    try:
        await until(lambda: metrics.REDIS.is_failing)
        await until(lambda: not metrics.REDIS.is_failing, seconds=5)
    finally:
        tasks[0].cancel()
        await until(lambda: all(task.done() for task in tasks))
        metrics.REDIS.worked()
