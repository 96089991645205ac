"""python -m tests.support.faults FAULTS [SEED]

The seed fixes the faults, their order and the players' habits. Timing is left to chance.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.faults.harness import run_with_faults

with TemporaryDirectory() as scratch:
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    for counts in asyncio.run(run_with_faults(Path(scratch), int(sys.argv[1]), seed)):
        print(dict(counts))
