"""The arena, with one more player: `earlier`, which is Expert as release 0.3 had it.

It is read from git's history, so this needs a clone. It takes the arena's arguments.
"""

import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Final

from config.cli import main
from game.arena.entrants import BUILT_IN

COMMIT: Final = "f304ff7"
MODULES: Final = ("features", "judge", "network", "player", "search")


def stored(path: str) -> bytes:
    return subprocess.check_output(["git", "show", f"{COMMIT}:{path}"], cwd=Path(__file__).parent)


def unpack(folder: Path) -> None:
    """As the package `earlier.computer.expert`, which uses today's engine."""
    package, weights = folder / "earlier/computer/expert", folder / "seeds/expert.weights"
    package.mkdir(parents=True)
    weights.parent.mkdir()
    weights.write_bytes(stored("seeds/expert.weights"))
    for name in MODULES:
        source = stored(f"game/computer/expert/{name}.py")
        renamed = source.replace(b"game.computer.expert", b"earlier.computer.expert")
        (package / f"{name}.py").write_bytes(renamed)


# Also in the arena's worker processes, which import this module where they are not forked.
_folder = tempfile.TemporaryDirectory()
unpack(Path(_folder.name))
sys.path.append(_folder.name)
_player = import_module("earlier.computer.expert.player")
BUILT_IN["earlier"] = lambda seen, seed: _player.choose(seen)

if __name__ == "__main__":
    sys.argv.insert(1, "arena")
    main()
