"""Has a worker process plan a computer's whole turn, and keeps the plan from action to action."""

import asyncio
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Final

from game.common import workers
from game.common.errors import RefusedError
from game.computer import levels
from game.engine.actions import Action
from game.table import autoplay
from game.table.state import TableState

# How long after its pause Expert waits for a thought, before it plays by its quick judgment.
# Thoughts have the lowest priority, so on a computer that is busy they may get almost no time.
MOST_SECONDS_LATE: Final = 3.0


class ComputerTurns:
    """For one table. Both ways to choose give None for a level that needs no worker."""

    __slots__ = ("_plan", "_thought", "_thought_version")

    def __init__(self) -> None:
        self._plan: levels.Plan = {}
        self._thought: Future[levels.Plan] | None = None
        self._thought_version = -1

    def begin_thinking(self, state: TableState) -> None:
        """Lets Expert think during its pause, if this is a turn for that and a worker has room."""
        if self._thought_version == state.game_version:
            return
        self._thought, self._thought_version = None, state.game_version
        work = autoplay.work_for_a_worker(state) if state.computer_to_play == "expert" else None
        if work and levels.situation(work[1]) not in self._plan and levels.thinks(*work):
            with suppress(RefusedError):
                past = autoplay.past(state)
                self._thought = workers.THINKING.submit(levels.plan_by_thinking, work[1], past)

    async def choose(self, state: TableState) -> Action | None:
        if (work := autoplay.work_for_a_worker(state)) is None:
            self._plan = {}
            return None
        plan, situation = self._plan, levels.situation(work[1])
        self.begin_thinking(state)
        if self._thought:
            # Shielded, since a change of pace can have a second call wait for the same thought.
            thought = asyncio.shield(asyncio.wrap_future(self._thought))
            with suppress(BrokenProcessPool, TimeoutError):
                plan = await asyncio.wait_for(thought, MOST_SECONDS_LATE)
        if situation not in plan:
            plan = await workers.TURNS.run(levels.plan, *work)
        self._plan = plan
        return plan[situation]

    def choose_blocking(self, state: TableState) -> Action | None:
        if (work := autoplay.work_for_a_worker(state)) is None:
            return None
        self.begin_thinking(state)
        if self._thought:
            with suppress(BrokenProcessPool, TimeoutError):
                self._plan = self._thought.result(MOST_SECONDS_LATE)
        if (situation := levels.situation(work[1])) not in self._plan:
            self._plan = workers.TURNS.submit(levels.plan, *work).result()
        return self._plan[situation]
