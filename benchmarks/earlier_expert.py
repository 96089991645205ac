"""The arena, with one more player: `earlier`, which is Expert from before it thought ahead.

It is read from git's history, so this needs a clone. It takes the arena's arguments.
"""

import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Final

from config.cli import main
from game.arena.entrants import BUILT_IN, by_view
from game.computer.levels import Plan, situation
from game.engine.actions import Action
from game.engine.view import View

COMMIT: Final = "e60f3d4"
MODULES: Final = (
    "ending",
    "facts",
    "features",
    "judge",
    "network",
    "player",
    "search",
    "suit_features",
)


def stored(path: str) -> bytes:
    return subprocess.check_output(["git", "show", f"{COMMIT}:{path}"], cwd=Path(__file__).parent)


def unpack(folder: Path) -> None:
    """As the package `earlier.computer.expert`, which uses today's engine."""
    package = folder / "earlier/computer/expert"
    package.mkdir(parents=True)
    (folder / "seeds").mkdir()
    for weights in ("seeds/expert-color.weights", "seeds/expert-suit.weights"):
        (folder / weights).write_bytes(stored(weights))
    for name in MODULES:
        source = stored(f"game/computer/expert/{name}.py")
        renamed = source.replace(b"game.computer.expert", b"earlier.computer.expert")
        (package / f"{name}.py").write_bytes(renamed)


# Also in the arena's worker processes, which import this module where they are not forked.
_folder = tempfile.TemporaryDirectory()
unpack(Path(_folder.name))
sys.path.append(_folder.name)
_player = import_module("earlier.computer.expert.player")
_plan: Plan = {}


def choose(seen: View, seed: str) -> Action:
    if not seen.acted or situation(seen) not in _plan:
        _plan.clear()
        _plan.update({situation(each): action for each, action in _player.turn(seen)})
    return _plan[situation(seen)]


BUILT_IN["earlier"] = by_view(choose)

if __name__ == "__main__":
    sys.argv.insert(1, "arena")
    main()
