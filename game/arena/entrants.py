"""Who can play in the arena: a level, a yardstick, or a function in a file."""

import json
import runpy
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, Final, TypeAlias

import msgspec

from game.computer import levels, yardsticks
from game.engine.actions import Action
from game.engine.view import View, view
from game.protocol.state_frames import state_frame
from game.table.autoplay import Computers
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity

# Given the table, the seat to play and a seed.
Entrant: TypeAlias = Callable[[TableState, int, str], Action]


def by_view(choose: Callable[[View, str], Action]) -> Entrant:
    return lambda state, seat, seed: choose(view(state.steps[-1].match, seat), seed)


def by_level(level: levels.Level, effort: float = 1) -> Entrant:
    computers = Computers(effort)
    return lambda state, seat, seed: computers.choose(level, state, seed)


BUILT_IN: Final[dict[str, Entrant]] = {
    **{level: by_level(level) for level in levels.LEVELS},
    "judgment": by_level("expert", effort=0),
    "random": by_view(lambda seen, seed: Random(f"{seed}{seen}").choice(seen.legal)),
    "tips": by_view(lambda seen, seed: yardsticks.tips(seen)),
    "holds-kings": by_view(lambda seen, seed: yardsticks.holds_kings(seen)),
    "keeper": by_view(lambda seen, seed: yardsticks.keeper(seen)),
    "plugger": by_view(lambda seen, seed: yardsticks.plugger(seen)),
}


class EntrantError(Exception):
    """A player could not be found, or broke the rules."""


@cache
def entrant(name: str) -> Entrant:
    if built_in := BUILT_IN.get(name.strip().lower()):
        return built_in
    path, _, function = name.rpartition(":")
    if not path:
        raise EntrantError(
            f"{name} is not one of {', '.join(BUILT_IN)} or path/to/bot.py:function."
        )
    file = Path(path).expanduser()
    if not file.is_file():
        raise EntrantError(f"There is no file {file}.")
    # As when it is run by itself, the bot can import what lies beside it.
    sys.path.append(str(file.resolve().parent))
    bot = runpy.run_path(str(file)).get(function)
    if not callable(bot):
        raise EntrantError(f"{file} has no function {function}.")
    return partial(_ask, name, bot)


def _ask(name: str, bot: Callable[[Any], Any], state: TableState, seat: int, seed: str) -> Action:
    seats = range(len(state.seats))
    owners = SeatOwners(tuple(seats), tuple(f"Player {number + 1}" for number in seats))
    frame = state_frame(TableIdentity(0, "", ""), state, owners, seat, with_history=True)
    legal: list[Any] = list(msgspec.to_builtins(frame.legal))
    answer = bot(json.loads(msgspec.json.encode(frame, enc_hook=str)))
    if answer not in legal:
        raise EntrantError(f"{name} returned {answer!r}, which is not one of {legal}.")
    return frame.legal[legal.index(answer)]
