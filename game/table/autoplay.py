"""What a table does without being asked: computers' plays, the clock, and deals."""

from datetime import datetime
from typing import Final

from game.computer import levels
from game.computer.expert.guesses import Past
from game.computer.levels import Level
from game.engine import shuffle
from game.engine.actions import Action
from game.engine.events import RoundBegan, TurnEnded
from game.engine.view import View, view
from game.table.decide.matches import deal
from game.table.entries import Abandoned, Acted, Entry, Pace, TimedOut
from game.table.state import Step, TableState

PAUSE_SECONDS: Final[dict[Pace, float]] = {"relaxed": 1.6, "normal": 0.9, "fast": 0.4, "instant": 0}


def pause_seconds(state: TableState, now: datetime) -> float:
    """What is left of the pause since the last play, so that other commands can't prolong it.

    Before a deal it is longer, so that those watching can read the score.
    """
    pause = PAUSE_SECONDS[state.settings.pace] * (8 if state.phase == "scored" else 1)
    return min(pause, max(0, pause - (now - state.game_time).total_seconds()))


def is_due(state: TableState) -> bool:
    """Whether the match goes on without waiting for anyone."""
    return state.phase in ("playing", "scored") and not state.waiting_for and not state.is_resting


def is_due_for_a_person(state: TableState) -> bool:
    """`is_due`, in a match that goes on even if unwatched, since someone is waiting for it."""
    is_awaited = state.people_playing or state.settings.days or not state.policy.rests
    return is_due(state) and bool(is_awaited)


def work_for_a_worker(state: TableState) -> tuple[Level, View] | None:
    """The computer that is to play and what it sees, if it is too slow for the event loop."""
    level = state.computer_to_play
    if state.match is None or level is None or not levels.searches(level):
        return None
    return level, view(state.match, state.turn)


def past(state: TableState) -> Past:
    """What anyone could see as each turn of this round began."""
    return [
        view(step.match, None)
        for step in state.steps
        if any(isinstance(event, RoundBegan | TurnEnded) for event in step.events)
    ]


class Computers:
    """Chooses for a table's computers in this process, keeping a plan from action to action."""

    def __init__(self, effort: float = 1) -> None:
        """`effort` is how much Expert thinks ahead, from 0 for not at all."""
        self._effort = effort
        self._plan: levels.Plan = {}
        self._planned_at: Step | None = None

    def choose(self, level: Level, state: TableState, seed: str) -> Action:
        """For the seat whose turn it is. Asked again in the same state, it answers at once."""
        seen = view(state.steps[-1].match, state.turn)
        if not levels.searches(level):
            return levels.choose(level, seen, seed)
        is_a_new_turn = not seen.acted and state.steps[-1] is not self._planned_at
        if is_a_new_turn or levels.situation(seen) not in self._plan:
            self._planned_at = state.steps[-1]
            self._plan = (
                levels.plan_by_thinking(seen, past(state), self._effort)
                if self._effort and levels.thinks(level, seen)
                else levels.plan(level, seen, seed)
            )
        return self._plan[levels.situation(seen)]


def safe_action(state: TableState) -> Action | None:
    """The first legal action, for a computer whose own choosing has failed."""
    return (
        view(state.match, state.turn).legal[0] if state.match and state.turn is not None else None
    )


def next_entry(state: TableState, secret: str, chosen: Action | None = None) -> Entry | None:
    """`chosen` is the computer's action, if that has been worked out elsewhere."""
    if not is_due(state):
        return None
    if state.is_deserted:
        return Abandoned()
    if state.match and state.turn is not None and (level := state.computer_to_play):
        seen = view(state.match, state.turn)
        return Acted(
            state.turn, chosen or levels.choose(level, seen, seed=shuffle.commitment(secret))
        )
    return deal(state, secret)


def out_of_time(state: TableState, secret: str) -> Entry:
    """What happens at the state's deadline."""
    return deal(state, secret) if state.turn is None else TimedOut(state.turn)
