"""What players' browsers do besides moving."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random
from typing import Final

from websockets import ConnectionClosed

from benchmarks.moves.tables import SEATS, Table

PING: Final = '{"type": "ping", "id": "ping"}'
# As in the browser's socket transport.
PING_SECONDS, QUIET_SECONDS = 2, 5


@asynccontextmanager
async def pinging(tables: Sequence[Table]) -> AsyncIterator[None]:
    """As if every player had the page in view."""
    players = [(table, seat) for table in tables for seat in SEATS]
    Random(0).shuffle(players)

    async def go_round() -> None:
        due = time.monotonic()
        for table, seat in cycle(players):
            due += PING_SECONDS / len(players)
            if due > (now := time.monotonic()):
                await asyncio.sleep(due - now)
            if now - table.heard_at[seat] >= QUIET_SECONDS:
                with suppress(ConnectionClosed):
                    await table.sockets[seat].send(PING)

    async with asyncio.TaskGroup() as group:
        rounds = group.create_task(go_round())
        yield
        rounds.cancel()
