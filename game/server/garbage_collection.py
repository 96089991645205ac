"""Decides when to look through all of memory for garbage, which stops every table meanwhile.

Python does so once enough objects have lived a while, even if they have since been freed. Every
move makes such objects and no garbage, so this goes by how much memory is really held.
"""

import gc
import sys
from typing import Final

from game.live.tasks import repeat

CHECK_SECONDS: Final = 5
GROWTH_ALLOWED: Final = 1.25
NEVER: Final = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        self._least_held = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        held = sys.getallocatedblocks()
        if held >= self._least_held * GROWTH_ALLOWED:
            gc.collect()
            self._least_held = sys.getallocatedblocks()
        else:
            self._least_held = min(held, self._least_held)


def take_over() -> None:
    """Turn Python's own full collections off and run ours. It still collects young objects."""
    gc.set_threshold(700)  # as Python has it, before `config/cli.py` raises it for starting
    if not sys.getallocatedblocks():
        return  # Under PYTHONMALLOC=malloc, nothing is counted.
    gc.set_threshold(700, 10, NEVER)
    repeat("Freeing memory", CHECK_SECONDS, Collector().collect_if_grown)
