"""Changes a table from a page or a command line, just as another process would."""

import asyncio
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from game.live import proposing, reading, recording
from game.live.entries import Entry
from game.live.folding import replay
from game.live.hub import hub_if_running
from game.live.roster import Rooms
from game.live.scene import Scene
from game.live.tasks import spawn
from game.models import Table


def look(table: Table, user_id: int | None = None) -> Scene:
    rows, extras = reading.since(table.pk, 0)
    return Scene(replay(rows), extras, user_id, table.secret, now=timezone.now())


def change(table: Table, decide: Callable[[Scene], Entry | None], user_id: int | None) -> None:
    """Commit what `decide` returns, if anything, asking again if the table moves on meanwhile."""
    while entry := decide(scene := look(table, user_id)):
        if recording.append([proposing.of_entry(table.pk, scene, entry)]) != [None]:
            transaction.on_commit(lambda: _tell_this_process(table.code))
            return


def who_is_where() -> Rooms:
    hub = hub_if_running()
    if hub is None:
        return {}

    async def everyone() -> Rooms:
        return hub.roster.everyone()

    return asyncio.run_coroutine_threadsafe(everyone(), hub.loop).result()


def _tell_this_process(code: str) -> None:
    if hub := hub_if_running():
        hub.loop.call_soon_threadsafe(lambda: spawn(hub.refresh(code)))
