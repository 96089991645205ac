"""What a table does without being asked: computers' plays, and deals nobody is holding up."""

from typing import Final

from game.computer import levels
from game.engine import shuffle
from game.engine.view import view
from game.live import judge
from game.live.entries import Acted, Entry, Pace
from game.live.state import TableState

PAUSE_SECONDS: Final[dict[Pace, float]] = {"relaxed": 1.6, "normal": 0.9, "fast": 0.4, "instant": 0}


def pause_seconds(state: TableState) -> float:
    """Before a deal it is longer, so that those watching can read the score."""
    return PAUSE_SECONDS[state.settings.pace] * (8 if state.phase == "scored" else 1)


def is_due(state: TableState) -> bool:
    if state.turn is not None:
        return state.seats[state.turn].kind != "human"
    return state.phase == "scored" and not state.awaited


def next_entry(state: TableState, secret: str) -> Entry | None:
    if not is_due(state):
        return None
    if state.match and state.turn is not None and (kind := state.seats[state.turn].kind) != "human":
        seen = view(state.match, state.turn)
        return Acted(state.turn, levels.choose(kind, seen, seed=shuffle.commitment(secret)))
    return judge.deal(state, secret)
